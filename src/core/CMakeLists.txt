tickwork_module(core PkgConfig::libxxhash)
