tickwork_tests(app)

add_executable(record_demo EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tools/record_demo.cpp)
tickwork_link_modules(record_demo app)
