tickwork_module(app CLI11::CLI11)
set_property(SOURCE command_line.cpp PROPERTY COMPILE_DEFINITIONS TICKWORK_VERSION="${PROJECT_VERSION}")
# It runs once, and the parser's templates take three times as long to compile with more.
set_property(SOURCE command_line.cpp PROPERTY COMPILE_OPTIONS -O0)
