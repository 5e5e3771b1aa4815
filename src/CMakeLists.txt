add_library(tickwork)
add_library(tickwork::tickwork ALIAS tickwork)
set_target_properties(tickwork PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(tickwork PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tickwork PUBLIC cxx_std_23)
target_compile_options(tickwork PUBLIC -ffp-contract=off)
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Calls inside the library are bound when it is linked, so they cost what they do in a static one.
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(tickwork PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)
    set_target_properties(tickwork PROPERTIES LINK_DEPENDS ${exports})
endif()

foreach(module IN LISTS tickwork_modules)
    add_subdirectory(${module})
endforeach()
