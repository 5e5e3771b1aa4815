if(NOT TICKWORK_PYTHON)
    return()
endif()

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
if(Python_FOUND AND NOT nanobind_ROOT)
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
        OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(Python_FOUND)
    find_package(nanobind CONFIG QUIET)
endif()
if(NOT nanobind_FOUND)
    message(FATAL_ERROR "The Python package needs Python 3.11 or later, with its headers, and nanobind; "
        "-DTICKWORK_PYTHON=OFF leaves it out")
endif()

# The warnings of a developer's build are not for nanobind's own sources.
get_directory_property(warnings COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")

set(package ${CMAKE_CURRENT_BINARY_DIR}/tickwork)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(tickwork_python STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
set_target_properties(tickwork_python PROPERTIES UNITY_BUILD_BATCH_SIZE 7
    OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "")
foreach(runtime nanobind-static nanobind-static-abi3)
    if(TARGET ${runtime})
        set_target_properties(${runtime} PROPERTIES UNITY_BUILD OFF)
    endif()
endforeach()
target_include_directories(tickwork_python PRIVATE src)
target_compile_options(tickwork_python PRIVATE ${warnings})
# The module holds the engine itself, so that it needs no library beside it.
tickwork_link_modules(tickwork_python app)
target_link_libraries(tickwork_python PRIVATE hwy::hwy)
target_link_options(tickwork_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)
add_dependencies(tickwork_products tickwork_python)

# Only these loop over whole arrays. The rest is glue, which compiles much faster with less optimisation.
target_compile_options(tickwork_python PRIVATE -O1)
set_source_files_properties(src/fields.cpp src/pixels.cpp PROPERTIES COMPILE_OPTIONS -O3)

# The build tree's package links to the sources, so an edit to them needs no build.
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tickwork tickwork/*.py* tickwork/py.typed)
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/tickwork/${module} ${package}/${module} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples/platformer ${package}/demo SYMBOLIC)

# scikit-build-core installs this component into a wheel, beside the package's Python files.
install(TARGETS tickwork_python LIBRARY DESTINATION tickwork COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/platformer/ DESTINATION tickwork/demo
    COMPONENT python EXCLUDE_FROM_ALL PATTERN CMakeLists.txt EXCLUDE)
