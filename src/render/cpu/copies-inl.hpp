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

/// Paints rows of one width, from left to right or mirrored.
template <bool Mirrored>
class RowCopier {
public:
    HWY_INLINE explicit RowCopier(int width)
        : width_(width), whole_(width / lanes * lanes), rest_(hn::FirstN(as_pixels, width - whole_)) {}

    /// `source` is the row's leftmost texel.
    template <class Brush>
    HWY_INLINE void operator()(const Brush& brush, const Pixel* source, Pixel* target) const {
        for (std::ptrdiff_t x = 0; x < whole_; x += lanes) {
            if constexpr (Mirrored) {
                paint(brush, hn::Reverse(as_pixels, hn::LoadU(as_pixels, source + width_ - lanes - x)),
                      target + x);
            } else {
                paint(brush, hn::LoadU(as_pixels, source + x), target + x);
            }
        }
        if (whole_ != width_) paint(brush, last_texels(source), rest_, target + whole_);
    }

private:
    HWY_INLINE Pixels last_texels(const Pixel* source) const {
        if constexpr (Mirrored) {
            // Nothing may be read before an image, so these are loaded from the row's start and turned round.
            const Ints order = hn::ZeroIfNegative(
                hn::Sub(hn::Set(as_ints, static_cast<int>(width_ - whole_ - 1)), hn::Iota(as_ints, 0)));
            return hn::TableLookupLanes(hn::LoadU(as_pixels, source), hn::IndicesFromVec(as_pixels, order));
        } else {
            return hn::LoadU(as_pixels, source + whole_);
        }
    }

    std::ptrdiff_t width_;
    std::ptrdiff_t whole_;
    PixelMask rest_;
};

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

template <bool Mirrored, class Brush>
HWY_INLINE void copy_rows(const Brush& brush, const Block block) {
    const RowCopier<Mirrored> copy_row(block.width);
    for (RowSet rows = block.rows; rows != 0; rows &= rows - 1) {
        const auto y = static_cast<std::ptrdiff_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(rows));
        copy_row(brush, block.source + y * block.source_stride, block.target + y * block.target_stride);
    }
}

HWY_INLINE void copy_block(const DrawCommand& command, bool opaque_texels, bool mirrored,
                           const Block& block) {
    with_brush(command, opaque_texels, [&](const auto& brush) HWY_ATTR {
        if (mirrored) {
            copy_rows<true>(brush, block);
        } else {
            copy_rows<false>(brush, block);
        }
    });
}

/// The row of the image that a copy shows on the row `y` of the target.
HWY_INLINE int source_row(const DrawCommand& command, int y) {
    const bool upside_down = command.flags.has(DrawFlag::flip_y);
    return command.source.y + (upside_down ? command.box.bottom - 1 - y : y - command.box.top);
}

HWY_INLINE void draw_copy(const BandItem& item, const Band& band) {
    const DrawCommand& command = *item.command;
    const Recti area = band.crop(command.box);
    const ImageView image = command.image->view();
    copy_block(command, command.flags.has(DrawFlag::opaque), command.flags.has(DrawFlag::flip_x),
               {.source = image.row(source_row(command, area.y)) + command.source.x,
                .source_stride = command.flags.has(DrawFlag::flip_y) ? -image.stride : image.stride,
                .target = band.at(area.x, area.y),
                .target_stride = band.stride,
                .width = area.width,
                .rows = item.rows & first_rows(area.height)});
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
