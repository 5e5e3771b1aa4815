if(NOT TICKWORK_PYTHON)
    return()
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
add_custom_target(python_tests DEPENDS tickwork_products crates dungeon hello scanlines synth)
add_test(NAME python.pytest COMMAND Python::Interpreter -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python.pytest PROPERTIES ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
