#pragma once

#include <tickwork/render/canvas.hpp>

#include <deque>
#include <unordered_map>
#include <vector>

#include "text/outline_face.hpp"

namespace tw::detail {

struct AtlasGlyph {
    Recti source;  ///< Empty for a blank.
    Vec2i offset;
    int page = 0;
};

/// The outline glyphs drawn lately, on a bounded number of pages. When all are full it empties the page that
/// has gone unused longest, but never one that the present frame shows.
class GlyphAtlas {
public:
    static constexpr int page_side = 512;
    static constexpr int max_pages = 16;
    /// Larger text is this size, enlarged.
    static constexpr int max_size = 192;
    /// The clear border round each glyph.
    static constexpr int margin = 1;

    void begin_frame() { ++frame_; }

    /// Draws the glyph if it is not there yet.
    [[nodiscard]] Result<AtlasGlyph> obtain(OutlineFace& face, std::uint32_t glyph, int size);
    /// A page's image, which then stays as it is for the rest of the frame.
    [[nodiscard]] const Image& use(int page);
    /// How often a page has been emptied. What `obtain` gave in earlier frames holds while this is the same.
    [[nodiscard]] std::uint64_t evictions() const { return evictions_; }

private:
    struct Key {
        std::uint64_t face = 0;
        std::uint32_t glyph = 0;
        int size = 0;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct HashKey {
        std::size_t operator()(const Key& key) const;
    };
    /// A row of glyphs of about one height.
    struct Shelf {
        Vec2i next;
        int height = 0;
    };
    struct Page {
        Canvas canvas;
        std::vector<Shelf> shelves;
        std::uint64_t last_frame = 0;

        [[nodiscard]] std::optional<Vec2i> take(Vec2i size);
    };

    [[nodiscard]] Result<AtlasGlyph> find_room(Vec2i size);
    [[nodiscard]] Result<> empty_page();

    std::unordered_map<Key, AtlasGlyph, HashKey> glyphs_;
    std::deque<Page> pages_;
    std::uint64_t frame_ = 1;
    std::uint64_t evictions_ = 0;
};

}  // namespace tw::detail
