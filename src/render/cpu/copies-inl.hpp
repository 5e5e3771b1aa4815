// Drawing texel for pixel.

#if defined(TICKWORK_COPIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_COPIES_INL
#undef TICKWORK_COPIES_INL
#else
#define TICKWORK_COPIES_INL
#endif

#include "brushes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// Paints rows of one width, which is `Vectors` vectors, rounded up, or anything if that is zero.
template <bool Mirrored, int Vectors>
class RowCopier {
public:
    HWY_INLINE explicit RowCopier(int width)
        : width_(width),
          last_(Vectors > 0 ? (Vectors - 1) * lanes : (width - 1) / lanes * lanes),
          last_mask_(hn::FirstN(as_pixels, width - last_)),
          last_order_(hn::ZeroIfNegative(
              hn::Sub(hn::Set(as_ints, static_cast<int>(width - last_ - 1)), hn::Iota(as_ints, 0)))) {}

    /// `source` is the row's leftmost texel.
    template <class Brush>
    HWY_INLINE void operator()(const Brush& brush, const Pixel* source, Pixel* target) const {
        for (std::ptrdiff_t x = 0; x < last_; x += lanes) paint(brush, texels(source, x), target + x);
        if constexpr (std::is_same_v<Brush, CopyBrush> && Vectors > 1) {
            // Copying a pixel twice is harmless, and saves reading the target.
            paint(brush, texels(source, width_ - lanes), target + width_ - lanes);
        } else {
            paint(brush, last_texels(source), last_mask_, target + last_);
        }
    }

private:
    HWY_INLINE Pixels texels(const Pixel* source, std::ptrdiff_t x) const {
        if constexpr (Mirrored)
            return hn::Reverse(as_pixels, hn::LoadU(as_pixels, source + width_ - lanes - x));
        return hn::LoadU(as_pixels, source + x);
    }

    HWY_INLINE Pixels last_texels(const Pixel* source) const {
        if constexpr (!Mirrored) return texels(source, last_);
        // Nothing may be read before an image, so these are loaded from the row's start and turned round.
        return hn::TableLookupLanes(hn::LoadU(as_pixels, source), hn::IndicesFromVec(as_pixels, last_order_));
    }

    std::ptrdiff_t width_;
    std::ptrdiff_t last_;
    PixelMask last_mask_;
    Ints last_order_;
};

/// Calls `draw` with the best `RowCopier` for `width`. Those for narrow rows have no inner loop.
template <bool Mirrored, class Draw>
HWY_INLINE void with_copier(int width, const Draw& draw) {
    switch ((width + lanes - 1) / lanes) {
        case 1: return draw(RowCopier<Mirrored, 1>(width));
        case 2: return draw(RowCopier<Mirrored, 2>(width));
        case 3: return draw(RowCopier<Mirrored, 3>(width));
        case 4: return draw(RowCopier<Mirrored, 4>(width));
        default: return draw(RowCopier<Mirrored, 0>(width));
    }
}

/// Texels to paint one for one.
struct Block {
    const Pixel* source;  ///< The leftmost texel of the row that is painted first.
    std::ptrdiff_t source_stride;
    Pixel* target;
    std::ptrdiff_t target_stride;
    int width;
    RowSet rows;
};

HWY_INLINE RowSet first_rows(int count) {
    return ~RowSet{0} >> (max_band_rows - count);
}

template <class Brush, class Copier>
HWY_INLINE void copy_rows(const Brush& brush, const Copier& copy_row, const Block block) {
    for (RowSet rows = block.rows; rows != 0; rows &= rows - 1) {
        const auto y = static_cast<std::ptrdiff_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(rows));
        copy_row(brush, block.source + y * block.source_stride, block.target + y * block.target_stride);
    }
}

template <bool Mirrored, class Brush>
HWY_NOINLINE HWY_FLATTEN void copy_block(const Brush brush, const Block& block) {
    if constexpr (std::is_same_v<Brush, AnyBrush>) {
        copy_rows(brush, RowCopier<Mirrored, 0>(block.width), block);
    } else {
        with_copier<Mirrored>(block.width,
                              [&](const auto& copier) HWY_ATTR { copy_rows(brush, copier, block); });
    }
}

HWY_INLINE void copy_block(const DrawCommand& command, bool opaque_texels, bool mirrored,
                           const Block& block) {
    with_brush(command, opaque_texels, [&](const auto& brush) HWY_ATTR {
        if (mirrored) {
            copy_block<true>(brush, block);
        } else {
            copy_block<false>(brush, block);
        }
    });
}

/// The row of the image that a copy shows on the row `y` of the target.
HWY_INLINE int source_row(const DrawCommand& command, int y) {
    const bool upside_down = command.flags.has(DrawFlag::flip_y);
    return command.source.y + (upside_down ? command.box.bottom - 1 - y : y - command.box.top);
}

/// Those of a copy's `shown_rows` that are in `area`, its part of a band, counted from there.
HWY_INLINE RowSet rows_to_draw(const DrawCommand& command, RowSet shown_rows, const Recti& area) {
    // A signed shift repeats the last bit, which stands for all further rows.
    const int skipped = std::min(area.y - command.box.top, max_band_rows - 1);
    return static_cast<RowSet>(static_cast<std::int64_t>(shown_rows) >> skipped) & first_rows(area.height);
}

HWY_INLINE void draw_copied_rows(const DrawCommand& command, RowSet rows, bool opaque_texels,
                                 const Band& band) {
    const Recti area = band.crop(command.box);
    const ImageView image = command.image->view();
    copy_block(command, opaque_texels, command.flags.has(DrawFlag::flip_x),
               {.source = image.row(source_row(command, area.y)) + command.source.x,
                .source_stride = command.flags.has(DrawFlag::flip_y) ? -image.stride : image.stride,
                .target = band.at(area.x, area.y),
                .target_stride = band.stride,
                .width = area.width,
                .rows = rows});
}

HWY_INLINE void draw_copy(const DrawCommand& command, RowSet shown_rows, const Band& band) {
    draw_copied_rows(command, rows_to_draw(command, shown_rows, band.crop(command.box)),
                     command.flags.has(DrawFlag::opaque), band);
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
