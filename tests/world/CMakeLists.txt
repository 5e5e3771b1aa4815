tickwork_tests(world)
