tickwork_module(render hwy::hwy Threads::Threads Freetype::Freetype PkgConfig::harfbuzz)
# Highway includes this file again for each instruction set.
set_source_files_properties(cpu/paint_band.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
