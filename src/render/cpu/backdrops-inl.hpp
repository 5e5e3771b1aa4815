// Sparing the rows of wide pictures that are clear, or that lie behind the opaque rows of the next. Layers of
// parallax scenery are mostly such rows.

#if defined(TICKWORK_BACKDROPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKWORK_BACKDROPS_INL
#undef TICKWORK_BACKDROPS_INL
#else
#define TICKWORK_BACKDROPS_INL
#endif

#include <array>

#include "copies-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {

/// The copies with which a band begins, and which rows of each are worth drawing.
class Backdrops {
public:
    HWY_INLINE Backdrops(const BandCommands& commands, std::span<const std::uint32_t> indices,
                         const Band& band) {
        while (count_ < std::min(indices.size(), layers_.size()) &&
               is_backdrop(commands.all[indices[count_]]))
            ++count_;

        // Copies that follow each other across the band, as those of a repeating picture do, hide a row
        // together.
        int run_left = band.width;
        RowSet run_rows = 0;
        for (std::size_t place = count_; place-- > 0;) {
            const DrawCommand& command = commands.all[indices[place]];
            const Recti area = band.crop(command.box);
            const ImageMasks& masks = *command.image->masks();
            const int first = source_row(command, area.y);
            const int shift = area.y - band.top;
            const RowSet rows = rows_to_draw(command, commands.shown_rows[indices[place]], area);
            const bool hides = hides_beneath(command);
            const RowSet solid = hides ? masks.solid_rows(first) & first_rows(area.height) : 0;
            layers_[place] = {&command, rows & masks.inked_rows(first) & ~(hidden_ >> shift), solid};

            if (area.right() == band.width) {
                run_rows = solid << shift;
            } else {
                run_rows &= area.right() == run_left ? solid << shift : 0;
            }
            run_left = area.x;
            if (run_left == 0) hidden_ |= run_rows;
        }
    }

    [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }
    /// The rows of the band that they cover from side to side.
    [[nodiscard]] HWY_INLINE RowSet hidden() const { return hidden_; }

    HWY_INLINE void draw(const Band& band) const {
        for (const Layer& layer : std::span(layers_).first(count_)) {
            if (layer.rows & layer.solid)
                draw_copied_rows(*layer.command, layer.rows & layer.solid, true, band);
            if (layer.rows & ~layer.solid)
                draw_copied_rows(*layer.command, layer.rows & ~layer.solid, false, band);
        }
    }

private:
    static constexpr int least_width = 128;

    /// Rows count from the first that the copy has in the band.
    struct Layer {
        const DrawCommand* command;
        RowSet rows;
        RowSet solid;
    };

    HWY_INLINE static bool is_backdrop(const DrawCommand& command) {
        return command.kind == DrawKind::copy && command.image->width() >= least_width &&
               command.image->masks() && !command.flags.has(DrawFlag::flip_y);
    }

    std::array<Layer, 16> layers_;
    std::size_t count_ = 0;
    RowSet hidden_ = 0;
};

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
