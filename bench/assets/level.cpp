#include "level.hpp"

#include <tickwork/assets/file.hpp>
#include <tickwork/assets/image_file.hpp>
#include <tickwork/core/random.hpp>

#include <array>
#include <random>

#include "harness.hpp"

namespace tw::bench {
namespace {

constexpr int tile_side = 16;
constexpr int sheet_side = 256;
constexpr int tiles_per_sheet = (sheet_side / tile_side) * (sheet_side / tile_side);

/// Pixel art: short runs of a few colours. All sheets but the first have holes.
Image make_sheet(Random& random, bool opaque) {
    std::array<Pixel, 16> palette{};
    for (Pixel& color : palette) color = premultiply(Color::rgb(static_cast<std::uint32_t>(random.next())));
    if (!opaque) std::fill_n(palette.begin(), 5, 0);
    Image sheet(Vec2i{sheet_side, sheet_side});
    Pixel color = palette.back();
    for (Pixel& pixel : sheet.pixels()) {
        if (random.chance(0.25)) color = palette[random.integer(0, palette.size() - 1)];
        pixel = color;
    }
    return sheet;
}

std::string make_tileset(const std::string& image) {
    std::string text = std::format(
        R"(<tileset name="{0}" tilewidth="{1}" tileheight="{1}"><image source="{0}" width="{2}" height="{2}"/>)",
        image, tile_side, sheet_side);
    for (int id = 0; id < tiles_per_sheet; id += 16) {
        text += std::format(R"(<tile id="{}"><properties><property name="solid" type="bool" value="true"/>)"
                            "</properties></tile>\n",
                            id);
    }
    return text + "</tileset>\n";
}

/// The first layer is full and opaque, and the others are 30% filled.
std::string make_cells(Random& random, const LevelOptions& options, int layer) {
    const int highest = layer == 0 ? tiles_per_sheet : options.tilesets * tiles_per_sheet;
    std::string text;
    for (int at = 0; at < options.size.x * options.size.y; ++at) {
        if (at > 0) text += at % options.size.x == 0 ? ",\n" : ",";
        text += std::to_string(layer == 0 || random.chance(0.3) ? random.integer(1, highest) : 0);
    }
    return text;
}

/// How one format spells each part of a map.
struct Spelling {
    std::string_view head, tileset, middle, layer, objects, object, tail;
};

constexpr Spelling xml{
    R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16">)",
    R"(<tileset firstgid="{1}" source="{2}"/>)",
    "",
    R"(<layer name="layer" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>)",
    R"(<objectgroup name="things">)",
    R"(<object id="{1}" type="crate" gid="{2}" x="{3}" y="{4}" width="16" height="16">)"
    R"(<properties><property name="worth" type="int" value="{1}"/></properties></object>)",
    "</objectgroup></map>"};

constexpr Spelling json{
    R"({{"orientation":"orthogonal", "width":{}, "height":{}, "tilewidth":16, "tileheight":16, "tilesets":[)",
    R"({0}{{"firstgid":{1}, "source":"{2}"}})",
    R"(], "layers":[)",
    R"({{"type":"tilelayer", "name":"layer", "width":{0}, "height":{1}, "data":[{2}]}},)",
    R"({{"type":"objectgroup", "name":"things", "objects":[)",
    R"({0}{{"id":{1}, "type":"crate", "gid":{2}, "x":{3}, "y":{4}, "width":16, "height":16,)"
    R"( "properties":[{{"name":"worth", "type":"int", "value":{1}}}]}})",
    "]}}]}}"};

std::string make_map(Random& random, const LevelOptions& options, const std::vector<std::string>& tilesets) {
    const Spelling& spelling = options.json ? json : xml;
    std::string text;
    const auto line = [&](std::string_view format, const auto&... arguments) {
        text += std::vformat(format, std::make_format_args(arguments...)) + '\n';
    };
    const auto comma = [](int index) { return index > 0 ? "," : ""; };
    line(spelling.head, options.size.x, options.size.y);
    for (int set = 0; set < options.tilesets; ++set)
        line(spelling.tileset, comma(set), 1 + set * tiles_per_sheet, tilesets[set]);
    line(spelling.middle);
    for (int layer = 0; layer < options.layers; ++layer) {
        line(spelling.layer, options.size.x, options.size.y, make_cells(random, options, layer));
    }
    line(spelling.objects);
    for (int object = 0; object < options.objects; ++object) {
        const Vec2i place{random.integer(0, options.size.x * tile_side),
                          random.integer(0, options.size.y * tile_side)};
        line(spelling.object, comma(object), object + 1, random.integer(1, tiles_per_sheet), place.x,
             place.y);
    }
    line(spelling.tail);
    return text;
}

}  // namespace

Level::Level(const LevelOptions& options)
    : folder(std::filesystem::temp_directory_path() /
             std::format("tickwork-level-{}", std::random_device()())),
      map(options.json ? "level.tmj" : "level.tmx") {
    std::filesystem::create_directory(folder);
    Random random(seed());
    for (int set = 0; set < options.tilesets; ++set) {
        images.push_back(std::format("sheet{}.png", set));
        tilesets.push_back(std::format("sheet{}.tsx", set));
        must(write_png(folder / images.back(), make_sheet(random, set == 0).view()));
        must(write_file(folder / tilesets.back(), make_tileset(images.back())));
    }
    must(write_file(folder / map, make_map(random, options, tilesets)));
}

Level::~Level() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

}  // namespace tw::bench
