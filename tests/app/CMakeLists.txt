tickwork_tests(app)
target_include_directories(app_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/game)

add_executable(record_demo EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/record_demo.cpp)
tickwork_link_modules(record_demo app)
