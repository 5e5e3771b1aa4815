#include "text/outline_face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>

namespace tw::detail {

std::uint8_t GlyphRaster::at(int x, int y) const {
    const std::uint8_t* const row = rows + static_cast<std::ptrdiff_t>(y) * pitch;
    if (!one_bit) return row[x];
    return (row[x / 8] >> (7 - x % 8) & 1) != 0 ? 255 : 0;
}

OutlineFace::OutlineFace(const FontFace& face) : face_(face) {
    const std::string& bytes = *face.outlines;
    const std::unique_ptr<hb_blob_t, DestroyWith<hb_blob_destroy>> blob(hb_blob_create(
        bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const std::unique_ptr<hb_face_t, DestroyWith<hb_face_destroy>> tables(hb_face_create(blob.get(), 0));
    shaper_.reset(hb_font_create(tables.get()));
    units_per_em_ = hb_face_get_upem(tables.get());
    hb_font_get_extents_for_direction(shaper_.get(), HB_DIRECTION_LTR, &extents_);

    // `Font::from_outlines` has opened these bytes before. Without a face, every glyph is blank.
    if (FT_Init_FreeType(&library_) != 0) return;
    FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(bytes.data()),
                       static_cast<FT_Long>(bytes.size()), 0, &raster_);
}

OutlineFace::~OutlineFace() {
    FT_Done_FreeType(library_);
}

bool OutlineFace::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
}

GlyphRaster OutlineFace::rasterize(std::uint32_t glyph, int size, int max_side) {
    if (size != raster_size_ && FT_Set_Pixel_Sizes(raster_, 0, static_cast<FT_UInt>(size)) != 0) return {};
    raster_size_ = size;

    // Light hinting moves edges only up and down, so the design's advances stay true.
    const FT_Int32 target = face_.smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
    if (FT_Load_Glyph(raster_, glyph, FT_LOAD_NO_BITMAP | target) != 0) return {};
    FT_GlyphSlot slot = raster_->glyph;
    // Loading works out the bitmap's size without making it.
    const FT_Bitmap& bitmap = slot->bitmap;
    if (std::max(bitmap.width, bitmap.rows) > static_cast<unsigned>(max_side)) return {};
    if (FT_Render_Glyph(slot, face_.smooth ? FT_RENDER_MODE_LIGHT : FT_RENDER_MODE_MONO) != 0) return {};
    return {.rows = bitmap.buffer,
            .pitch = bitmap.pitch,
            .size = {static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)},
            .offset = {slot->bitmap_left, -slot->bitmap_top},
            .one_bit = !face_.smooth};
}

}  // namespace tw::detail
