include(${CMAKE_CURRENT_LIST_DIR}/layers.cmake)

add_custom_target(tickwork_layers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
    COMMENT "Checking the modules' layers")

# Sorts the sources of a unity build into batches, none of which spans two folders.
function(tickwork_batch target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        list(APPEND in_${folder} ${source})
        list(LENGTH in_${folder} count)
        math(EXPR batch "(${count} - 1) / ${CMAKE_UNITY_BUILD_BATCH_SIZE}")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
endfunction()

# tickwork_module(NAME [LIBRARY...]) compiles the current folder as one module of the library.
function(tickwork_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(tickwork_${name} OBJECT ${sources})
    tickwork_batch(tickwork_${name})
    target_include_directories(tickwork_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # A fused multiply-add rounds once, so it would give other bits than a machine without one.
    target_compile_options(tickwork_${name}
        PUBLIC -ffp-contract=off PRIVATE -fno-math-errno -fno-semantic-interposition)
    # GCC clears the room for an error in each successful Result, by an instruction that is slow to start.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
        target_compile_options(tickwork_${name} PRIVATE -mmemset-strategy=libcall:-1:noalign)
    endif()
    target_link_libraries(tickwork_${name} PRIVATE ${ARGN})
    add_dependencies(tickwork_${name} tickwork_layers)
    target_sources(tickwork PRIVATE $<TARGET_OBJECTS:tickwork_${name}>)
    target_link_libraries(tickwork PRIVATE ${ARGN})
endfunction()

# Links `target` to `module` and the modules below it, so that it builds without the rest of the engine.
function(tickwork_link_modules target module)
    tickwork_modules_below(${module} below)
    foreach(used IN LISTS module below)
        if(TARGET tickwork_${used})
            target_link_libraries(${target} PRIVATE tickwork_${used})
        endif()
    endforeach()
endfunction()
