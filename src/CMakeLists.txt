add_library(tickwork)
add_library(tickwork::tickwork ALIAS tickwork)
set_target_properties(tickwork PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(tickwork PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(tickwork PUBLIC cxx_std_23)
target_compile_options(tickwork PUBLIC -ffp-contract=off)

foreach(module IN LISTS tickwork_modules)
    add_subdirectory(${module})
endforeach()
