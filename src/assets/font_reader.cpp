#include "font_reader.hpp"

namespace tw::detail {
namespace {

constexpr NumberRange side_range{0, max_font_size};

template <class T>
Result<T> placed(Result<T> result, std::string_view file) {
    if (!result) return fail(std::move(result).error().at("{}", file));
    return result;
}

Result<Font> read_glyph_grid(const Node& root, Sources& sources) {
    const std::string path = root["image"].path();
    const FontGrid grid{.cell = root["cell"].required().whole_vector({1, 1}, {1, max_font_size}),
                        .characters = root["characters"].text(),
                        .proportional = root["proportional"].flag(),
                        .baseline = root["baseline"].integer(0, side_range)};
    TW_LET(image, sources.image(path));
    TW_LET(face, cut_font_grid(std::move(image), grid));
    return Font::from_bitmap(std::move(face), root["smooth"].flag());
}

Result<Font> read_named_file(const Node& node, Sources& sources, const Node& smooth) {
    if (node.text() == standard_font_name) return Font::standard();
    return read_font_file(sources, node.path(), smooth ? std::optional(smooth.flag()) : std::nullopt);
}

}  // namespace

Result<Font> read_font_file(Sources& sources, const std::string& path, std::optional<bool> smooth) {
    const std::string shown = sources.shown(path);
    TW_LET(bytes, sources.bytes(path));
    if (!has_suffix(path, ".fnt") && !has_suffix(path, ".xml")) {
        return placed(Font::from_outlines(std::move(bytes), smooth.value_or(true)), shown);
    }
    const auto load_page = [&](std::string_view page) { return sources.image(path_beside(path, page)); };
    TW_LET(face, read_bmfont(bytes, shown, load_page));
    return placed(Font::from_bitmap(std::move(face), smooth.value_or(false)), shown);
}

Font read_font(const Node& root, Sources& sources) {
    Font font = Font::standard();
    const auto adopt = [&font](const Node& source, Result<Font> next) {
        if (source.check(next)) font = std::move(*next);
    };
    if (const Node image = root["image"]) {
        root.allow_only(
            {"image", "cell", "characters", "proportional", "baseline", "size", "smooth", "fallbacks"});
        adopt(image, read_glyph_grid(root, sources));
    } else {
        root.allow_only({"file", "image", "size", "smooth", "fallbacks"});
        if (const Node file = root["file"].required())
            adopt(file, read_named_file(file, sources, root["smooth"]));
    }

    adopt(root["size"], font.with_size(root["size"].number(font.size(), {1, max_font_size})));
    for (const Node item : root["fallbacks"].items()) {
        const auto join = [&font](const Font& other) { return font.with_fallback(other); };
        const Result<Font> joined = read_named_file(item, sources, root["smooth"]).and_then(join);
        adopt(item, joined);
        if (!joined && joined.error().code() == ErrorCode::limit) break;
    }
    return font;
}

}  // namespace tw::detail
