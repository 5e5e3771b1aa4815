#pragma once

#include <hb.h>
#include <tickwork/assets/font.hpp>

#include <memory>
#include <span>

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace tw::detail {

/// Owns an object of a C library.
template <auto Destroy>
struct DestroyWith {
    void operator()(auto* object) const { Destroy(object); }
};
using ShapingBuffer = std::unique_ptr<hb_buffer_t, DestroyWith<hb_buffer_destroy>>;

/// One glyph's coverage, good until its face draws another.
struct GlyphRaster {
    const std::uint8_t* rows = nullptr;
    int pitch = 0;
    Vec2i size;
    Vec2i offset;  ///< From the pen to the top left.
    bool one_bit = false;

    [[nodiscard]] std::uint8_t at(int x, int y) const;
};

/// A TrueType or OpenType face, opened for shaping with HarfBuzz and for drawing with FreeType.
class OutlineFace {
public:
    explicit OutlineFace(const FontFace& face);
    OutlineFace(const OutlineFace&) = delete;
    OutlineFace& operator=(const OutlineFace&) = delete;
    ~OutlineFace();

    [[nodiscard]] std::uint64_t id() const { return face_.id; }
    [[nodiscard]] bool has(char32_t character) const;
    /// Its positions are in units of the design, so one font serves every size.
    [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
    [[nodiscard]] double units_per_em() const { return units_per_em_; }
    [[nodiscard]] const hb_font_extents_t& extents() const { return extents_; }

    /// Empty for a blank or damaged glyph, and for one with a side longer than `max_side`.
    [[nodiscard]] GlyphRaster rasterize(std::uint32_t glyph, int size, int max_side);

private:
    FontFace face_;
    std::unique_ptr<hb_font_t, DestroyWith<hb_font_destroy>> shaper_;
    double units_per_em_;
    hb_font_extents_t extents_{};
    FT_LibraryRec_* library_ = nullptr;
    FT_FaceRec_* raster_ = nullptr;
    int raster_size_ = 0;
};

}  // namespace tw::detail
