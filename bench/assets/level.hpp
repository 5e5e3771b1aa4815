#pragma once

#include <tickwork/core/geometry.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace tw::bench {

struct LevelOptions {
    Vec2i size{128, 128};
    int layers = 4;
    int tilesets = 8;
    int objects = 64;
    bool json = false;
};

/// A generated level, as Tiled saves one by default, in a temporary folder.
class Level {
public:
    explicit Level(const LevelOptions& options = {});
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

    std::filesystem::path folder;
    std::string map;
    std::vector<std::string> tilesets;
    std::vector<std::string> images;
};

}  // namespace tw::bench
