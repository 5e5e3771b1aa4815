tickwork_tests(physics)
