tickwork_tests(ui)
