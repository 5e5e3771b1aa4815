tickwork_tests(kit)
