tickwork_tests(core)
