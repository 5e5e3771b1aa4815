// Finding, from front to back, the rows of sprites that opaque pixels hide.

#if defined(TICKWORK_OCCLUSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_OCCLUSION_INL
#undef TICKWORK_OCCLUSION_INL
#else
#define TICKWORK_OCCLUSION_INL
#endif

#include "copies-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

inline constexpr int strip_width = ImageMasks::strip_width;

/// Moves bits between a strip and the two that it straddles.
class Straddle {
public:
    /// The strip begins at the pixel `x`.
    HWY_INLINE explicit Straddle(int x) : shift_(x % strip_width) {}

    [[nodiscard]] HWY_INLINE bool aligned() const { return shift_ == 0; }
    [[nodiscard]] HWY_INLINE Pixels join(Pixels left, Pixels right) const {
        // Two shifts, because one by the whole width is undefined.
        return hn::Or(hn::ShiftRightSame(left, shift_),
                      hn::ShiftLeftSame(hn::Add(right, right), strip_width - 1 - shift_));
    }
    [[nodiscard]] HWY_INLINE Pixels left_part(Pixels bits) const { return hn::ShiftLeftSame(bits, shift_); }
    [[nodiscard]] HWY_INLINE Pixels right_part(Pixels bits) const {
        return hn::ShiftRightSame(hn::ShiftRight<1>(bits), strip_width - 1 - shift_);
    }

private:
    int shift_;
};

/// Reads an image's masks as one strip of a copy shows them, a vector of rows at a time.
template <bool Flipped>
class MaskReader {
public:
    /// The strip is the part `area` of the command's box.
    HWY_INLINE MaskReader(const DrawCommand& command, const Recti& area)
        : mirrored_(Flipped && command.flags.has(DrawFlag::flip_x)),
          upside_down_(Flipped && command.flags.has(DrawFlag::flip_y)),
          spare_bits_(strip_width - area.width),
          source_x_(command.source.x +
                    (mirrored_ ? command.box.right - area.right() : area.x - command.box.left)),
          first_row_(source_row(command, area.y)),
          straddle_(source_x_),
          ink_(command.image->masks()->ink(source_x_ / strip_width)),
          solid_(command.image->masks()->solid(source_x_ / strip_width)),
          to_next_strip_(command.image->masks()->ink(1) - command.image->masks()->ink(0)) {}

    [[nodiscard]] HWY_INLINE Pixels ink(int row) const { return read(ink_, row); }
    [[nodiscard]] HWY_INLINE Pixels solid(int row) const { return read(solid_, row); }

private:
    HWY_INLINE Pixels read(const std::uint32_t* strip, int row) const {
        const int first = upside_down_ ? first_row_ - row - (lanes - 1) : first_row_ + row;
        Pixels bits = hn::LoadU(as_pixels, strip + first);
        if (!straddle_.aligned())
            bits = straddle_.join(bits, hn::LoadU(as_pixels, strip + to_next_strip_ + first));
        if (upside_down_) bits = hn::Reverse(as_pixels, bits);
        if (mirrored_) return hn::ShiftRightSame(hn::ReverseBits(bits), spare_bits_);
        return hn::And(bits, hn::Set(as_pixels, ~0U >> spare_bits_));
    }

    bool mirrored_;
    bool upside_down_;
    int spare_bits_;
    int source_x_;
    int first_row_;
    Straddle straddle_;
    const std::uint32_t* ink_;
    const std::uint32_t* solid_;
    std::ptrdiff_t to_next_strip_;
};

/// Returns the rows of a copy that `coverage` does not hide, and adds to it what the copy hides.
template <bool Flipped>
HWY_INLINE RowSet occlude(const DrawCommand& command, const Coverage coverage) {
    const Recti area = command.box.rectangle();
    const bool hides = hides_beneath(command);
    const Straddle straddle(area.x);
    RowSet shown = 0;
    for (int x = area.x; x < area.right(); x += strip_width) {
        const MaskReader<Flipped> masks(command,
                                        {x, area.y, std::min(strip_width, area.right() - x), area.height});
        std::uint32_t* left = coverage.words + x / strip_width * coverage.stride + area.y;
        std::uint32_t* right = left + coverage.stride;
        Ints hiding_rows = hn::Set(as_ints, hides ? area.height : 0);
        for (int row = 0; row < area.height; row += lanes) {
            const Pixels hidden_left = hn::LoadU(as_pixels, left + row);
            const Pixels hidden_right = hn::LoadU(as_pixels, right + row);
            const Pixels showing = hn::AndNot(straddle.join(hidden_left, hidden_right), masks.ink(row));
            shown |= nonzero_lanes(showing) << (row & (max_band_rows - 1));

            const auto hiding = hn::RebindMask(as_pixels, hn::Lt(hn::Iota(as_ints, 0), hiding_rows));
            const Pixels solid = hn::IfThenElseZero(hiding, masks.solid(row));
            hn::StoreU(hn::Or(hidden_left, straddle.left_part(solid)), as_pixels, left + row);
            hn::StoreU(hn::Or(hidden_right, straddle.right_part(solid)), as_pixels, right + row);
            hiding_rows = hn::Sub(hiding_rows, hn::Set(as_ints, lanes));
        }
    }
    if (area.height > max_band_rows) return shown == 0 ? 0 : ~RowSet{0};
    return shown & first_rows(area.height);
}

inline void find_shown_rows(std::span<const DrawCommand> commands, Coverage coverage,
                            std::span<RowSet> shown_rows) {
    for (std::size_t index = commands.size(); index-- > 0;) {
        const DrawCommand& command = commands[index];
        if (command.kind != DrawKind::copy || !command.image->masks()) continue;
        const bool flipped = command.flags.has_any({DrawFlag::flip_x, DrawFlag::flip_y});
        shown_rows[index] = flipped ? occlude<true>(command, coverage) : occlude<false>(command, coverage);
    }
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
