tickwork_tests(app)
target_sources(crates_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/crates/crates.cpp)
target_include_directories(crates_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/crates)
