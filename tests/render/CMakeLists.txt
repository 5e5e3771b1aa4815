tickwork_tests(render)
