tickwork_module(physics hwy::hwy)

# GCC packs a Vec2 that arrives in two registers by way of the stack, and each such load stalls.
file(GLOB scalar_sources CONFIGURE_DEPENDS arcade/*.cpp scenery*.cpp physics*.cpp convex.cpp)
set_source_files_properties(${scalar_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
