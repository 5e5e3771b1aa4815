#pragma once

#include <tickwork/render/draw_list.hpp>

#include <string>
#include <vector>

#include "text/glyph_atlas.hpp"
#include "text/text_layout.hpp"

namespace tw::detail {

/// Turns text into sprites. It remembers the sprites of recent texts, so that drawing one again is a look-up,
/// and forgets them all when its room runs out.
class Typesetter {
public:
    Typesetter();

    void begin_frame() { atlas_.begin_frame(); }
    [[nodiscard]] Result<Vec2> measure(std::string_view text, const TextOptions& options);
    [[nodiscard]] Result<> draw(DrawList& list, std::string_view text, const TextOptions& options);

private:
    /// Consecutive sprites from one image.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t face = 0;
        int page = 0;
        double scale = 1;
    };
    struct Block {
        TextStyle style;
        std::string_view text;  ///< In `texts_`; empty for a free slot.
        Vec2 size;
        /// Its runs are made when it is first drawn, so that measuring fills no atlas.
        bool drawn = false;
        std::uint32_t first_run = 0;
        std::uint32_t run_count = 0;
    };

    [[nodiscard]] Block& slot_for(std::string_view text, const TextStyle& style);
    [[nodiscard]] Block& remember(std::string_view text, const TextStyle& style, Vec2 size);
    void forget_all();
    [[nodiscard]] Result<const Block*> prepare(std::string_view text, const Font& font,
                                               const TextStyle& style);
    [[nodiscard]] Result<> add_sprite(const SetGlyph& glyph, Block& block);
    void draw_runs(DrawList& list, const Block& block, const Font& font, SpriteOptions shared, int reveal);

    TextLayout layout_;
    GlyphAtlas atlas_;
    std::uint64_t evictions_seen_ = 0;
    std::vector<Block> blocks_;
    std::size_t block_count_ = 0;
    std::string texts_;
    std::vector<Run> runs_;
    std::vector<Vec2> positions_;
    std::vector<Recti> sources_;
    std::vector<std::uint32_t> letters_;
};

}  // namespace tw::detail
