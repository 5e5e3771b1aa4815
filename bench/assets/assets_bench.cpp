#include <malloc.h>
#include <png.h>
#include <tickwork/assets/assets.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/map_drawing.hpp>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "harness.hpp"
#include "level.hpp"

namespace tw::bench {
namespace {

constexpr double level_budget_ms = 100;
const LevelOptions ten_times{.size = {512, 320}, .objects = 640};

std::shared_ptr<const Map> load(const Level& level) {
    return must(Assets(level.folder).load_map(level.map));
}

Contender loading(const Level& level, std::string name = "ours") {
    return {std::move(name), [&level] { keep(load(level)); }};
}

/// Only what no loader can avoid. It does not even split the XML's text into cells.
std::vector<std::unique_ptr<Pixel[]>> parse_and_decode(const Level& level) {
    const auto parse_xml = [&](const std::string& name) {
        pugi::xml_document document;
        require(document.load_file((level.folder / name).c_str()), "pugixml parses the file");
    };
    if (level.map.ends_with("tmj")) {
        keep(nlohmann::json::parse(must(read_file(level.folder / level.map))));
    } else {
        parse_xml(level.map);
    }
    std::ranges::for_each(level.tilesets, parse_xml);

    std::vector<std::unique_ptr<Pixel[]>> images;
    for (const std::string& name : level.images) {
        png_image png{.version = PNG_IMAGE_VERSION};
        require(png_image_begin_read_from_file(&png, (level.folder / name).c_str()),
                "libpng opens the image");
        png.format = PNG_FORMAT_RGBA;
        images.push_back(std::make_unique_for_overwrite<Pixel[]>(png.width * png.height));
        require(png_image_finish_read(&png, nullptr, images.back().get(), 0, nullptr),
                "libpng decodes the image");
    }
    return images;
}

void compare_loading(std::string_view row, const LevelOptions& options) {
    const Level level(options);
    const auto map = load(level);
    const auto decoded = parse_and_decode(level);
    require(std::ssize(map->objects) == options.objects && map->images.size() == decoded.size(),
            "all of it loads");
    for (std::size_t index = 0; index < decoded.size(); ++index) {
        const std::span<const Pixel> pixels = map->images[index]->pixels();
        require(std::equal(pixels.begin(), pixels.end(), decoded[index].get()),
                "both decode the same pixels");
    }
    compare(row, loading(level), {{"parsing and decoding only", [&] { keep(parse_and_decode(level)); }}},
            {.target = 0.7});
}

double bytes_held(const Level& level) {
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = in_use();
    const auto map = load(level);
    return in_use() - before;
}

/// A frame that scrolls over the corner that both sizes of level have.
class Scroller {
public:
    explicit Scroller(const Level& level) : painter_(load(level)) {}

    void frame() {
        step_ = (step_ + 1) % 200;
        list_.begin(size);
        list_.set_view(Affine::from({-3.0 * step_, -5.0 * step_}));
        painter_.draw(list_);
        must(renderer_->render(list_));
    }

private:
    static constexpr Vec2i size{1280, 720};

    MapPainter painter_;
    DrawList list_;
    std::unique_ptr<CpuRenderer> renderer_ = must(CpuRenderer::create({.size = size}));
    int step_ = 0;
};

const Row level_row("assets/level", [](std::string_view row) { compare_loading(row, {}); });
const Row json_row("assets/level_json", [](std::string_view row) { compare_loading(row, {.json = true}); });

const Row budget_row("assets/level_budget", [](std::string_view row) {
    const Level level;
    budget(row, loading(level), level_budget_ms);
});

// What a load costs before it has any content must be at most 1% of the level's.
const Row overhead_row("assets/level_overhead", [](std::string_view row) {
    const Level level;
    const Level nothing({.size = {1, 1}, .layers = 0, .tilesets = 0, .objects = 0});
    compare(row, loading(nothing), {loading(level, "the whole level")}, {.target = 100});
});

const Row load_scaling_row("assets/load10x", [](std::string_view row) {
    const Level level;
    const Level large(ten_times);
    compare(row, loading(large), {loading(level, "a tenth of the map")}, {.target = 0.1});
});

const Row memory_scaling_row("assets/memory10x", [](std::string_view row) {
    quantity(row, bytes_held(Level(ten_times)) / bytes_held(Level()), 10, "times");
});

const Row draw_scaling_row("assets/draw10x", [](std::string_view row) {
    Scroller small{Level()};
    Scroller large{Level(ten_times)};
    compare(row, {"ours", [&] { large.frame(); }}, {{"a tenth of the map", [&] { small.frame(); }}},
            {.target = 0.9});
});

}  // namespace
}  // namespace tw::bench
