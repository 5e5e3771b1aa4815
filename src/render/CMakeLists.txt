tickwork_module(render hwy::hwy Threads::Threads Freetype::Freetype PkgConfig::harfbuzz)
