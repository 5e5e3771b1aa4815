#include "text/glyph_atlas.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

constexpr int shelf_step = 4;

}  // namespace

std::size_t GlyphAtlas::HashKey::operator()(const Key& key) const {
    return key.face + std::uint64_t{key.glyph} * (max_size + 1) + static_cast<std::uint64_t>(key.size);
}

std::optional<Vec2i> GlyphAtlas::Page::take(Vec2i size) {
    const int height = (size.y + shelf_step - 1) / shelf_step * shelf_step;
    auto shelf = std::ranges::find_if(
        shelves, [&](const Shelf& row) { return row.height == height && row.next.x + size.x <= page_side; });
    if (shelf == shelves.end()) {
        const int top = shelves.empty() ? 0 : shelves.back().next.y + shelves.back().height;
        if (top + height > page_side) return std::nullopt;
        shelf = shelves.insert(shelves.end(), {.next = {0, top}, .height = height});
    }
    const Vec2i corner = shelf->next;
    shelf->next.x += size.x;
    return corner;
}

Result<AtlasGlyph> GlyphAtlas::obtain(OutlineFace& face, std::uint32_t glyph, int size) {
    const Key key{face.id(), glyph, size};
    if (const auto known = glyphs_.find(key); known != glyphs_.end()) {
        pages_[static_cast<std::size_t>(known->second.page)].last_frame = frame_;
        return known->second;
    }

    // A blank takes room too, which bounds the number of entries.
    const GlyphRaster raster = face.rasterize(glyph, size, page_side - 2 * margin);
    TW_LET(placed, find_room(raster.size + Vec2i{2 * margin, 2 * margin}));
    Page& page = pages_[static_cast<std::size_t>(placed.page)];
    page.last_frame = frame_;
    const Recti ink = placed.source.grown(-margin);
    page.canvas.edit(ink, [&](int y, std::span<Pixel> row) {
        constexpr Pixel every_channel = 0x01010101;
        int x = 0;
        for (Pixel& pixel : row) pixel = raster.at(x++, y - ink.y) * every_channel;
    });
    placed.source = ink;
    placed.offset = raster.offset;
    glyphs_.emplace(key, placed);
    return placed;
}

const Image& GlyphAtlas::use(int page) {
    Page& used = pages_[static_cast<std::size_t>(page)];
    used.last_frame = frame_;
    return used.canvas.image();
}

Result<AtlasGlyph> GlyphAtlas::find_room(Vec2i size) {
    for (int index = 0; Page& page : pages_) {
        if (const auto corner = page.take(size)) {
            return AtlasGlyph{.source = {corner->x, corner->y, size.x, size.y}, .page = index};
        }
        ++index;
    }
    TW_TRY(empty_page());
    return find_room(size);
}

Result<> GlyphAtlas::empty_page() {
    if (pages_.size() < max_pages) {
        TW_LET(canvas, Canvas::create({page_side, page_side}));
        pages_.push_back({.canvas = std::move(canvas)});
        return {};
    }
    const auto oldest = std::ranges::min_element(pages_, {}, &Page::last_frame);
    if (oldest->last_frame == frame_) {
        return fail(
            ErrorCode::limit,
            "one frame's glyphs fill all {} pages of the glyph cache; use fewer fonts or sizes at once",
            max_pages);
    }
    const auto index = static_cast<int>(oldest - pages_.begin());
    std::erase_if(glyphs_, [&](const auto& entry) { return entry.second.page == index; });
    oldest->canvas.fill(transparent);
    oldest->shelves.clear();
    ++evictions_;
    return {};
}

}  // namespace tw::detail
