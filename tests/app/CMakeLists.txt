tickwork_tests(app)
