find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main rapidcheck)
# Unoptimised tests compile in half the time; the engine under test is still optimised.
target_compile_options(test_support PUBLIC -O0)

# tickwork_tests(MODULE [LIBRARY...]) builds the current folder as FOLDER_tests, on MODULE and those below it.
# The tests run in the source tree's root, so they name fixtures and examples by relative paths.
function(tickwork_tests module)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${folder}_tests ${sources})
    tickwork_link_modules(${folder}_tests ${module})
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
    gtest_discover_tests(${folder}_tests
        TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
