tickwork_module(assets
    nlohmann_json::nlohmann_json pugixml::pugixml
    ZLIB::ZLIB PkgConfig::libzstd PNG::PNG JPEG::JPEG GIF::GIF Freetype::Freetype
    PkgConfig::sndfile)
