cmake_minimum_required(VERSION 3.25)
file(STRINGS include/tickwork/core/version.hpp version_parts REGEX "^#define TICKWORK_VERSION_")
list(TRANSFORM version_parts REPLACE ".* " "")
list(JOIN version_parts . version_text)
project(tickwork VERSION ${version_text} LANGUAGES CXX DESCRIPTION "A deterministic, rewindable 2D game engine")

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
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)

if(PROJECT_IS_TOP_LEVEL)
    include(GNUInstallDirs)
    option(BUILD_SHARED_LIBS "Build a shared library" ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
    # Programs find the library beside them, and it finds those that it was built with. Rewriting that at
    # install would pad it with empty entries, each of which means the current folder.
    set(CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
    set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
endif()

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
