tickwork_tests(input)
