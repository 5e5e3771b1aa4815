// A whole map as one image.
#include <tickwork/core/problems.hpp>
#include <tickwork/render/cpu_renderer.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/render/map_drawing.hpp>

namespace tw {
namespace {

/// The picture is drawn in bands, so that a large one needs no frame or list as large.
constexpr int band_height = 256;
constexpr int most_commands = 1 << 23;

Result<> check_hidden(const MapWorld& world, std::span<const std::string> hidden) {
    if (hidden.empty()) return {};
    std::vector<std::string> names;
    for (const MapWorld::Entry& entry : world.maps) {
        for (const MapLayer& layer : entry.map->layers) {
            names.push_back(layer.name);
            names.insert(names.end(), layer.groups.begin(), layer.groups.end());
        }
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    for (const std::string& name : hidden) {
        if (!std::ranges::binary_search(names, name)) return fail(unknown_name("layer", name, names));
    }
    return {};
}

Rect region_of(const MapWorld& world) {
    std::optional<Rect> region;
    for (const MapWorld::Entry& entry : world.maps) {
        Rect own = entry.map->picture_bounds().as<double>();
        own.x += entry.position.x;
        own.y += entry.position.y;
        region = region ? region->merged(own) : own;
    }
    return region.value_or(Rect{});
}

class BandDrawer {
public:
    BandDrawer(const MapWorld& world, std::span<const std::string> hidden) : world_(world), hidden_(hidden) {
        for (const MapWorld::Entry& entry : world.maps) painters_.emplace_back(entry.map);
    }

    /// Fills the list with a band, in a larger list if it needs one.
    Result<DrawList*> draw(Vec2 corner, Vec2i size) {
        while (true) {
            list_.begin(size);
            list_.set_view(Affine::from(-corner));
            for (std::size_t index = 0; index < painters_.size(); ++index) {
                const Vec2 position = world_.maps[index].position.as<double>();
                painters_[index].draw(list_, {.position = position, .parallax = false, .hidden = hidden_});
            }
            const Result<> status = list_.status();
            if (status) return &list_;
            DrawLimits limits = list_.limits();
            if (status.error().code() != ErrorCode::limit || limits.max_commands >= most_commands) {
                return fail(status.error());
            }
            limits.max_commands *= 2;
            limits.max_tiles *= 2;
            list_ = DrawList(limits);
        }
    }

private:
    const MapWorld& world_;
    std::span<const std::string> hidden_;
    std::vector<MapPainter> painters_;
    DrawList list_;
};

}  // namespace

Result<Image> render_map(const MapWorld& world, const MapPictureOptions& options) {
    TW_TRY(check_hidden(world, options.hidden));
    const Rect region = options.region ? options.region->as<double>() : region_of(world);
    if (auto size = Image::check_size(std::llround(region.width), std::llround(region.height)); !size) {
        return fail(size.error().code(), "{}; name a region of the map to draw", size.error().what());
    }

    Image picture(region.size().as<int>());
    const Vec2i band{picture.width(), std::min(band_height, picture.height())};
    TW_LET(renderer, CpuRenderer::create({.size = band}));
    BandDrawer drawer(world, options.hidden);
    for (int top = 0; top < picture.height(); top += band.y) {
        TW_LET(list, drawer.draw({region.x, region.y + top}, band));
        TW_TRY(renderer->render(*list));
        const ImageView frame = renderer->frame();
        for (int y = top; y < std::min(top + band.y, picture.height()); ++y) {
            std::copy_n(frame.row(y - top), band.x, picture.row(y));
        }
    }
    return picture;
}

Result<Image> render_map(std::shared_ptr<const Map> map, const MapPictureOptions& options) {
    const std::string file = map->file;
    auto picture = render_map(MapWorld{{{.map = std::move(map)}}}, options);
    if (!picture) return fail(std::move(picture.error()).at("{}", file));
    return picture;
}

}  // namespace tw
