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
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

if(TICKWORK_DEVELOPER)
    add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    enable_testing()
endif()

add_subdirectory(src)
add_custom_target(tickwork_products DEPENDS tickwork)

foreach(front_end cli python)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${front_end}/CMakeLists.txt)
        add_subdirectory(${front_end})
    endif()
endforeach()

if(TICKWORK_DEVELOPER)
    add_custom_target(products DEPENDS tickwork_products)
    add_custom_target(layers DEPENDS tickwork_layers)
    add_subdirectory(examples)
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
