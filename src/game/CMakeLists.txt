tickwork_module(game PkgConfig::libzstd)
