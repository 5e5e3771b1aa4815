include(${CMAKE_CURRENT_LIST_DIR}/layers.cmake)

add_custom_target(tickwork_layers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
    COMMENT "Checking the modules' layers")

# tickwork_module(NAME [LIBRARY...]) compiles the current folder as one module of the library.
function(tickwork_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(tickwork_${name} OBJECT ${sources})
    target_include_directories(tickwork_${name}
        PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # A fused multiply-add rounds once, so it would give other bits than a machine without one.
    target_compile_options(tickwork_${name}
        PUBLIC -ffp-contract=off PRIVATE -fno-math-errno -fno-semantic-interposition)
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
