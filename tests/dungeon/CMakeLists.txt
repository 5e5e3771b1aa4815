tickwork_tests(dungeon dungeon_rules)
