cmake_minimum_required(VERSION 3.25)
project(tickwork VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A deterministic, rewindable 2D game engine")

option(TICKWORK_SDL "Build the window, devices and GPU renderer on SDL3" ON)
option(TICKWORK_PYTHON "Build the Python package" ${PROJECT_IS_TOP_LEVEL})
option(TICKWORK_DEVELOPER "Build the tests, examples and benchmarks, with warnings" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Parsing the standard library costs more than most files do, so a module's files are compiled in batches.
# Names private to a file must therefore be unique within its folder.
option(CMAKE_UNITY_BUILD "Compile files in batches" ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

if(TICKWORK_DEVELOPER)
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
        $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)  # It takes the files of a batch for headers.
    enable_testing()
endif()

add_subdirectory(src)
add_custom_target(tickwork_products DEPENDS tickwork)

add_subdirectory(cli)
add_subdirectory(python)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()

if(TICKWORK_DEVELOPER)
    add_custom_target(products DEPENDS tickwork_products)
    add_custom_target(layers DEPENDS tickwork_layers)
    add_subdirectory(examples)
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
