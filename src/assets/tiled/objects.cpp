// Objects, and the templates that they are instances of.
#include "tiled/map_reader.hpp"
#include "tiled/properties.hpp"

namespace tw::detail {
namespace {

Value read_text(const Node& node) {
    constexpr int default_pixel_size = 16;
    const auto word = [&](std::string_view key, std::string_view fallback) {
        return Value(node[key] ? node[key].text() : fallback);
    };
    Value text = Value::Object{
        {"text", node["text"].text()},
        {"fontfamily", word("fontfamily", "sans-serif")},
        {"pixelsize", node["pixelsize"].integer(default_pixel_size, pixel_range)},
        {"color", to_string(read_tiled_color(node["color"]).value_or(Color::rgb(0)))},
        {"halign", word("halign", "left")},
        {"valign", word("valign", "top")},
        {"kerning", node["kerning"].flag(true)},
    };
    for (const std::string_view key : {"wrap", "bold", "italic", "underline", "strikeout"}) {
        text.set(key, node[key].flag());
    }
    return text;
}

/// False if `node` states no shape, which makes it a rectangle.
bool read_shape(const Node& node, MapObject& object) {
    if (const Node points = node["polygon"].otherwise(node["polyline"])) {
        object.shape = node["polygon"] ? ObjectShape::polygon : ObjectShape::polyline;
        for (const Node point : points.items()) {
            const Vec2 at{point["x"].required().number(0, pixel_range),
                          point["y"].required().number(0, pixel_range)};
            object.box =
                object.points.empty() ? Rect::between(at, at) : object.box.merged(Rect::between(at, at));
            object.points.push_back(at);
        }
    } else if (node["text"]) {
        object.shape = ObjectShape::text;
        object.text = read_text(node["text"]);
    } else if (node["point"].flag()) {
        object.shape = ObjectShape::point;
        object.box = {};
    } else if (node["ellipse"].flag()) {
        object.shape = ObjectShape::ellipse;
    } else if (node["capsule"].flag()) {
        object.shape = ObjectShape::capsule;
    }
    return object.shape != ObjectShape::rectangle;
}

Rect read_box(const Node& node) {
    const Vec2 size{node["width"].number(0, pixel_range), node["height"].number(0, pixel_range)};
    return {std::min(size.x, 0.0), std::min(size.y, 0.0), std::abs(size.x), std::abs(size.y)};
}

std::string_view class_of(const Node& node) {
    const std::string_view type = node["type"].text();
    return type.empty() ? node["class"].text() : type;
}

}  // namespace

void MapReader::read_objects(const Node& node, MapLayer& layer) {
    const ObjectSpace space{map_.grid.projection(), layer.offset};
    layer.first_object = static_cast<std::uint32_t>(map_.objects.size());
    std::vector<double> depths;
    for (const Node item : node["objects"].items()) {
        if (!spend(sizeof(MapObject), item)) break;
        const auto index = static_cast<std::uint32_t>(map_.objects.size());
        MapObject& object = map_.objects.emplace_back(read_object(item, space));
        object.layer = static_cast<std::uint32_t>(map_.layers.size());
        depths.push_back(item["y"].number(0, pixel_range));
        if (object.shape == ObjectShape::tile && object.visible) {
            const Rect source = Rect::between({}, map_.tile(object.tile)->source.size().as<double>());
            layer.pictures.push_back({index, map_.tile_transform(object.tile, object).bounds(source)});
        }
    }
    layer.object_count = static_cast<std::uint32_t>(depths.size());

    if (node["draworder"].choice({"topdown", "index"}) == 0) {
        std::ranges::stable_sort(layer.pictures, {}, [&](const MapLayer::Picture& picture) {
            return depths[picture.object - layer.first_object];
        });
    }
}

MapObject MapReader::read_object(const Node& node, const ObjectSpace& space) {
    node.expect_object();
    const Template* const model =
        node["template"] ? find_template(node["template"], space.within_tile) : nullptr;
    const Node base = model ? Node(*model->file)["object"] : node["template"]["object"];
    const auto field = [&](std::string_view key) { return node[key].otherwise(base[key]); };

    MapObject object{
        .id = static_cast<std::uint32_t>(node["id"].wide_integer(0, id_range)),
        .name = std::string(node["name"].text().empty() ? base["name"].text() : node["name"].text()),
        .class_name = std::string(class_of(node).empty() ? class_of(base) : class_of(node)),
        .properties = read_properties(node["properties"]),
        .angle = radians(field("rotation").number(0, pixel_range)),
        .box = read_box(node),
        .visible = field("visible").flag(true),
        .opacity = static_cast<float>(field("opacity").number(1, fraction_range)),
        .line = node.line(),
    };
    if (model) {
        inherit_properties(object.properties, model->properties);
        if (object.box.empty()) object.box = read_box(base);
    }
    if (!read_shape(node, object)) read_shape(base, object);
    if (!space.within_tile) attach_tile(object, field("gid"), model && !node["gid"] ? model->gid_shift : 0);

    const Vec2 stored{node["x"].number(0, pixel_range), node["y"].number(0, pixel_range)};
    object.transform = Affine::from(space.projection.point(stored) + space.offset, object.angle);
    if (object.shape != ObjectShape::tile && object.shape != ObjectShape::text) {
        object.transform = object.transform * Affine{space.projection.x_axis, space.projection.y_axis, {}};
    }
    return object;
}

void MapReader::attach_tile(MapObject& object, const Node& gid, std::int64_t shift) {
    const Cell stored{static_cast<std::uint32_t>(gid.wide_integer(0, id_range))};
    if (stored.empty()) return;
    const std::int64_t shifted = stored.gid() + shift;
    if (shifted < 1 || !has_tile(static_cast<std::uint32_t>(shifted))) {
        if (tilesets_complete_) gid.report("the gid {} is in none of the tilesets", stored.gid());
        return;
    }
    object.shape = ObjectShape::tile;
    object.tile = {(stored.bits & ~Cell::gid_mask) | static_cast<std::uint32_t>(shifted)};

    const Tile& tile = *map_.tile(object.tile);
    const Vec2 size{object.box.width > 0 ? object.box.width : tile.source.width,
                    object.box.height > 0 ? object.box.height : tile.source.height};
    const Vec2 usual_anchor{map_.grid.orientation == Orientation::isometric ? 0.5 : 0, 1};
    const Vec2 anchor = scaled(size, map_.tilesets[tile.tileset].alignment.value_or(usual_anchor));
    object.box = {-anchor.x, -anchor.y, size.x, size.y};

    if (tile.details && spend(weight_of(tile.details->properties) + tile.details->class_name.size(), gid)) {
        if (object.class_name.empty()) object.class_name = tile.details->class_name;
        inherit_properties(object.properties, tile.details->properties);
    }
}

const MapReader::Template* MapReader::find_template(const Node& reference, bool within_tile) {
    const auto [entry, is_new] = templates_.try_emplace(reference.path());
    Template& model = entry->second;
    if (is_new) {
        auto file = parse(entry->first, "template");
        if (!reference.check(file)) return nullptr;
        model.file = std::move(*file);
        const Node object = Node(*model.file)["object"].required();
        if (object["template"]) object.report("a template cannot be an instance of a template");
        model.properties = read_properties(object["properties"]);
        model.weight = weight_of(object.value());
    }
    if (!model.file || !spend(model.weight, reference)) return nullptr;

    const Node tileset = Node(*model.file)["tileset"];
    if (tileset && within_tile) {
        // Its tileset could be the one being read, and so on for ever.
        reference.report("a tile's collision shape cannot be an instance of a tile template");
        return nullptr;
    }
    if (tileset && !std::exchange(model.has_tileset, true)) {
        const std::string file = sources_.shown(tileset["source"].required().path());
        const auto known = std::ranges::find(map_.tilesets, file, &Tileset::file);
        const bool is_known = known != map_.tilesets.end();
        const auto first_gid = is_known ? known->first_gid : static_cast<std::uint32_t>(map_.tiles.size());
        if (!is_known) {
            add_tileset(tileset, first_gid, Cell::gid_mask);
            gids_have_gaps_ = true;
        }
        model.gid_shift = first_gid - tileset["firstgid"].wide_integer(1, {1, max_gid});
    }
    return &model;
}

}  // namespace tw::detail
