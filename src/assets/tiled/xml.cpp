#include "tiled/xml.hpp"

#include <tickwork/assets/json.hpp>
#include <tickwork/core/utf8.hpp>

#include <pugixml.hpp>

#include "line_counter.hpp"

namespace tw::detail {
namespace {

using Element = pugi::xml_node;

/// The most members that child elements usually add to their parent's attributes.
constexpr std::size_t usual_children = 4;

class Translator {
public:
    Translator(std::string_view text, bool count_lines) : lines_(text), count_lines_(count_lines) {}

    Value root(Element element) {
        Value value = object_of(element);
        set(value, "type", element.name());
        return value;
    }

    /// The line at which nesting passed its limit.
    [[nodiscard]] std::optional<std::uint32_t> too_deep() const { return too_deep_; }

private:
    Value at(Element element, Value value) {
        if (count_lines_) value.line = lines_.line_at(element.offset_debug());
        return value;
    }

    static void set(Value& object, std::string_view key, Value value) {
        if (value.line == 0) value.line = object.line;
        object.set(key, std::move(value));
    }

    static void append(Value& object, std::string_view key, Value item) {
        auto* list = const_cast<Value*>(object.find(key));
        if (list == nullptr || !list->list()) {
            list = &object.set(key, Value::List());
            list->line = item.line;
        }
        list->list()->push_back(std::move(item));
    }

    Value attributes_of(Element element) {
        // Tiled writes about twenty at most, and every lookup passes over them.
        constexpr std::size_t most_kept = 64;
        Value value = at(element, Value::Object());
        Value::Object& members = *value.object();
        members.reserve(std::ranges::distance(element.attributes_begin(), element.attributes_end()) +
                        usual_children);
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (members.size() == most_kept) break;
            members.emplace_back(attribute.name(), attribute.value()).value.line = value.line;
        }
        return value;
    }

    Value object_of(Element element) {
        Value value = attributes_of(element);
        if (++depth_ > max_json_depth) too_deep_ = value.line;
        for (const Element child : element.children()) {
            if (too_deep_) break;
            if (child.type() == pugi::node_element) add_child(value, element.name(), child);
        }
        --depth_;
        return value;
    }

    void add_child(Value& parent, std::string_view parent_name, Element child) {
        const std::string_view name = child.name();
        const bool single = parent_name == "template" || (parent_name == "tile" && name == "objectgroup");
        if (single || name == "tileoffset" || name == "grid") {
            if (name == "object" || name == "tileset" || parent_name != "template")
                set(parent, name, object_of(child));
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            Value layer = object_of(child);
            set(layer, "type", name == "layer" ? "tilelayer" : name);
            append(parent, "layers", std::move(layer));
        } else if (name == "tileset" || name == "tile" || name == "object") {
            append(parent, std::string(name) + 's', object_of(child));
        } else if (name == "properties") {
            for (const Element property : child.children("property"))
                append(parent, name, property_of(property));
        } else if (name == "item") {
            append(parent, "value", property_of(child));
        } else if (name == "animation") {
            for (const Element frame : child.children("frame")) append(parent, name, attributes_of(frame));
        } else if (name == "ellipse" || name == "capsule" || name == "point") {
            set(parent, name, true);
        } else if (name == "polygon" || name == "polyline") {
            set(parent, name, points_of(child));
        } else if (name == "text") {
            Value text = attributes_of(child);
            set(text, "text", child.text().get());
            set(parent, name, std::move(text));
        } else if (name == "image") {
            add_image(parent, child);
        } else if (name == "data") {
            add_data(parent, child);
        }
    }

    Value property_of(Element element) {
        Value property = object_of(element);
        const std::string_view type = element.attribute("type").value();
        if (!property.find("value") && element.text() && type != "class" && type != "list") {
            set(property, "value", element.text().get());
        }
        return property;
    }

    Value points_of(Element element) {
        constexpr std::string_view spaces = " \t\r\n";
        const std::string_view text = element.attribute("points").value();
        Value points = at(element, Value::List());
        for (auto begin = text.find_first_not_of(spaces); begin != std::string_view::npos;) {
            const auto end = text.find_first_of(spaces, begin);
            const std::string_view pair = text.substr(begin, end - begin);
            const auto comma = pair.find(',');
            Value& point = points.list()->emplace_back(at(element, {}));
            set(point, "x", pair.substr(0, comma));
            if (comma != std::string_view::npos) set(point, "y", pair.substr(comma + 1));
            begin = text.find_first_not_of(spaces, end);
        }
        return points;
    }

    void copy_attribute(Value& object, std::string_view key, Element element, const char* name) {
        if (const auto attribute = element.attribute(name)) set(object, key, at(element, attribute.value()));
    }

    void add_image(Value& parent, Element image) {
        copy_attribute(parent, "image", image, "source");
        copy_attribute(parent, "transparentcolor", image, "trans");
        if (const Element data = image.child("data")) set(parent, "imagedata", at(data, data.text().get()));
    }

    void add_data(Value& layer, Element data) {
        copy_attribute(layer, "encoding", data, "encoding");
        copy_attribute(layer, "compression", data, "compression");
        const bool encoded = *data.attribute("encoding").value() != '\0';
        if (!data.child("chunk")) return set(layer, "data", cells_of(data, encoded));
        for (const Element element : data.children("chunk")) {
            Value chunk = attributes_of(element);
            set(chunk, "data", cells_of(element, encoded));
            append(layer, "chunks", std::move(chunk));
        }
    }

    Value cells_of(Element element, bool encoded) {
        if (encoded) return at(element, element.text().get());
        Value cells = at(element, Value::List());
        for (const Element tile : element.children("tile")) {
            cells.list()->push_back(at(tile, tile.attribute("gid").as_string("0")));
        }
        return cells;
    }

    LineCounter lines_;
    bool count_lines_;
    std::size_t depth_ = 0;
    std::optional<std::uint32_t> too_deep_;
};

}  // namespace

Result<Value> parse_tiled_xml(std::string_view text, std::string_view file) {
    if (text.empty()) return fail(Error(ErrorCode::bad_data, "it is empty").at("{}", file));
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    // In another encoding the parser's offsets are not those of the file.
    const bool utf8 = parsed.encoding == pugi::encoding_utf8;
    const auto placed = [&](Error error, std::size_t offset) {
        if (!utf8) return fail(std::move(error).at("{}", file));
        return fail(std::move(error).at("{}:{}", file, LineCounter(text).line_at(offset)));
    };
    if (parsed.status == pugi::status_no_document_element) {
        return placed(
            make_error(ErrorCode::bad_data, "this is neither XML nor JSON, so not a file of Tiled's"), 0);
    }
    if (!parsed)
        return placed(make_error(ErrorCode::bad_data, "invalid XML: {}", parsed.description()),
                      parsed.offset);
    if (const std::size_t valid = valid_utf8_size(text); utf8 && valid < text.size()) {
        return placed({ErrorCode::bad_data, "this is not UTF-8 text; save it with that encoding"}, valid);
    }

    Translator translator(text, utf8);
    Value value = translator.root(document.document_element());
    if (const auto line = translator.too_deep()) {
        return fail(make_error(ErrorCode::limit, "nested deeper than the limit of {}", max_json_depth)
                        .at("{}:{}", file, *line));
    }
    return value;
}

}  // namespace tw::detail
