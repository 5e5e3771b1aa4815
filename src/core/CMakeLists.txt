tickwork_module(core PkgConfig::libxxhash utf8cpp::utf8cpp)
