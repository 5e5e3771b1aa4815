// Images, canvases, fonts, sprites and maps.
#include "assets.hpp"

#include <tickwork/assets/image_file.hpp>

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

namespace tw::python {
namespace {

/// Loads without the GIL.
template <class T, Result<Assets::Shared<T>> (Assets::*Load)(std::string_view)>
Assets::Shared<T> load_asset(const ContextRef& self, std::string_view name) {
    Assets& assets = self.core->context().assets;
    Assets::Shared<T> loaded;
    self.core->run(
        [&] { return (assets.*Load)(name).transform([&](auto asset) { loaded = std::move(asset); }); });
    return loaded;
}

void image_from_pixels(ImageRef* self, const Numbers<const std::uint8_t, -1, -1, 4>& pixels) {
    const Vector<std::int64_t> size{static_cast<std::int64_t>(pixels.shape(1)),
                                    static_cast<std::int64_t>(pixels.shape(0))};
    take(Image::check_size(size.x, size.y));
    Image image(size.as<int>());
    std::ranges::transform(rows_of<Color>(pixels), image.pixels().begin(), premultiply);
    new (self) ImageRef{share(std::move(image))};
}

void add_image(const ContextRef& self, std::string_view name, const ImageRef& image) {
    Assets& assets = self.core->context().assets;
    // A frame that is being drawn may have borrowed the one that would be replaced.
    if (assets.find_image(name) != nullptr || assets.find_sprite(name) != nullptr) {
        raise(make_error(ErrorCode::invalid_argument, "there is an image or a sprite named '{}' already",
                         name));
    }
    take(assets.add_image(name, image.image->id() != 0 ? image.image : share(Image(image.image->view()))));
}

/// What a sprite shows after `seconds`: its image, the part of that, and the pivot in the part.
std::pair<ImageRef, std::pair<Recti, Vec2>> sprite_frame(const ContextRef& self, std::string_view name,
                                                         double seconds) {
    const SpriteClip clip = take(self.core->context().assets.load_sprite(name));
    const SpriteFrame& frame = clip.frame_at(std::isfinite(seconds) ? seconds : 0);
    return {{clip.sheet->image}, {frame.source, frame.source_pivot()}};
}

/// The names that `preload` needs to bring another context to the same state.
Value loaded_names(const ContextRef& self) {
    const Assets& assets = self.core->context().assets;
    return Value::List{list_of(assets.sprites().names()), list_of(assets.characters().names())};
}

void preload(const ContextRef& self, std::string_view kind, std::string_view name) {
    take(self.core->context().vocabulary().resolve(kind, name));
}

// Maps

template <class T>
Value pair_value(Vector<T> vector) {
    return Value::List{vector.x, vector.y};
}

template <class T>
Value area_value(const Rectangle<T>& area) {
    return Value::List{area.x, area.y, area.width, area.height};
}

Value describe_map(const MapRef& self) {
    constexpr std::array orientations{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    constexpr std::array kinds{"tiles", "objects", "image"};
    const Map& map = *self.map;
    Value::List layers;
    for (const MapLayer& layer : map.layers) {
        layers.emplace_back(Value::List{layer.name, kinds.at(std::to_underlying(layer.kind)),
                                        layer.class_name, layer.properties, layer.visible, layer.opacity,
                                        pair_value(layer.offset), pair_value(layer.parallax)});
    }
    return Value::Object{{"file", map.file},
                         {"properties", map.properties},
                         {"orientation", orientations.at(std::to_underlying(map.grid.orientation))},
                         {"tile_size", pair_value(map.grid.tile_size)},
                         {"cells", area_value(map.cells)},
                         {"bounds", area_value(map.bounds())},
                         {"layers", std::move(layers)}};
}

Value describe_objects(const MapRef& self) {
    constexpr std::array shapes{"rectangle", "ellipse",  "capsule", "point",
                                "polygon",   "polyline", "text",    "tile"};
    Value::List objects;
    for (const MapObject& object : self.map->objects) {
        Value::List outline;
        for (const Vec2 point : object.outline()) outline.push_back(pair_value(point));
        objects.emplace_back(Value::List{object.id, object.name, object.class_name, object.properties,
                                         shapes.at(std::to_underlying(object.shape)),
                                         pair_value(object.position()), area_value(object.bounds()),
                                         object.angle, std::move(outline), object.tile.bits,
                                         self.map->layers[object.layer].name});
    }
    return objects;
}

/// Fills `out` with the cells from the map's first on.
void read_cells(const MapRef& self, std::string_view layer, const Numbers<std::uint32_t, -1, -1>& out) {
    const Map& map = *self.map;
    const CellGrid& grid = map.layers[take(map.layer_index(layer))].cells;
    const auto cells = out.view();
    const int rows = static_cast<int>(std::min<std::size_t>(out.shape(0), map.cells.height));
    const int columns = static_cast<int>(std::min<std::size_t>(out.shape(1), map.cells.width));
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) cells(y, x) = grid.at(map.cells.position() + Vec2i{x, y}).bits;
    }
}

ImageRef picture_of(const MapRef& self, bool whole, Recti region, std::vector<std::string> hidden) {
    const MapPictureOptions options{whole ? std::nullopt : std::optional(region), std::move(hidden)};
    const auto without_gil = [&] {
        const Unlocked unlocked;
        return render_map(self.map, options);
    };
    return {share(take(without_gil()))};
}

void bind_maps(nb::module_& module) {
    nb::class_<MapRef>(module, "Map")
        .def("describe", describe_map)
        .def("objects", describe_objects)
        .def("read_cells", read_cells)
        .def("tile_properties",
             [](const MapRef& self, std::uint32_t tile) { return self.map->tile_properties({tile}); })
        .def("tile_id", [](const MapRef& self, std::string_view tileset,
                           std::uint32_t id) { return take(self.map->cell_of(tileset, id)).bits; })
        .def("cell_at", [](const MapRef& self, Vec2 point) { return self.map->grid.cell_at(point); })
        .def("cell_center", [](const MapRef& self, Vec2i cell) { return self.map->grid.cell_center(cell); })
        .def("cell_box", [](const MapRef& self, Vec2i cell) { return self.map->grid.cell_box(cell); })
        .def("picture", picture_of);
}

void bind_images(nb::module_& module) {
    nb::class_<ImageRef>(module, "Image")
        .def("__init__", image_from_pixels)
        .def("size", [](const ImageRef& self) { return self.image->size(); })
        .def("read",
             [](const ImageRef& self, const PixelArray& out) { take(copy_pixels(self.image->view(), out)); })
        .def("png", [](const ImageRef& self) { return bytes_of(take(encode_png(self.image->view()))); })
        .def("save", [](const ImageRef& self, const std::filesystem::path& path) {
            take(write_png(path, self.image->view()));
        });

    nb::class_<CanvasRef>(module, "Canvas")
        .def("__init__",
             [](CanvasRef* self, Vec2i size, Color fill) {
                 new (self) CanvasRef{std::make_shared<Canvas>(take(Canvas::create(size, fill)))};
             })
        .def("image", [](const CanvasRef& self) { return ImageRef{{self.canvas, &self.canvas->image()}}; })
        .def("get", [](const CanvasRef& self, Vec2i position) { return self.canvas->get(position); })
        .def("fill", [](const CanvasRef& self, Recti area, Color color) { self.canvas->fill(area, color); })
        .def("flood_fill",
             [](const CanvasRef& self, Vec2i start, Color color) { self.canvas->flood_fill(start, color); })
        .def("copy",
             [](const CanvasRef& self, Recti area) {
                 return CanvasRef{std::make_shared<Canvas>(take(self.canvas->copy(area)))};
             })
        .def("paste", [](const CanvasRef& self, const ImageRef& image, Vec2i position) {
            self.canvas->paste(image.image->view(), position);
        });
}

}  // namespace

void bind_assets(nb::module_& module, nb::class_<ContextRef>& context) {
    bind_images(module);
    bind_maps(module);
    const nb::class_<FontRef> font(module, "Font");
    context
        .def("load_image",
             [](const ContextRef& self, std::string_view name) {
                 return ImageRef{load_asset<Image, &Assets::load_image>(self, name)};
             })
        .def("load_map",
             [](const ContextRef& self, std::string_view name) {
                 return MapRef{load_asset<Map, &Assets::load_map>(self, name)};
             })
        .def("load_font",
             [](const ContextRef& self, std::string_view name) {
                 return FontRef{take(self.core->context().assets.load_font(name))};
             })
        .def("add_image", add_image)
        .def("sprite_frame", sprite_frame)
        .def("loaded_names", loaded_names)
        .def("preload", preload);
}

}  // namespace tw::python
