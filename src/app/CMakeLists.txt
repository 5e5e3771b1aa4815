tickwork_module(app CLI11::CLI11)
# It runs once, and the parser's templates take three times as long to compile with more.
set_property(SOURCE command_line.cpp PROPERTY COMPILE_OPTIONS -O0)

include(${PROJECT_SOURCE_DIR}/cmake/templates.cmake)
tickwork_embed_templates(${CMAKE_CURRENT_BINARY_DIR}/template_files.inc)
target_include_directories(tickwork_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
