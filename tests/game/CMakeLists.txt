tickwork_tests(game)
target_include_directories(game_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/game)
