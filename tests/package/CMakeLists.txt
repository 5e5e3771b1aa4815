# These use the engine from outside, as it is installed. Sanitized builds cannot be.
if(NOT TICKWORK_PYTHON OR NOT BUILD_SHARED_LIBS)
    return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
add_custom_target(package_tests DEPENDS tickwork_products)
add_custom_target(slow_tests DEPENDS tickwork_products)
set(pytest Python::Interpreter -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME package.pytest COMMAND ${pytest} -m "not slow")
add_test(NAME slow.pytest COMMAND ${pytest} -m slow)
set_tests_properties(package.pytest slow.pytest PROPERTIES
    ENVIRONMENT "TICKWORK_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER};PYTHONPATH=" COST 100 TIMEOUT 3000)
