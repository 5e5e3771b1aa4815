#pragma once

// What the CPU renderer's portable half hands to its vector half: one band of rows at a time.

#include <tickwork/render/draw_commands.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace tw::detail {

/// A band's rows fit the bits of a `RowSet`.
inline constexpr int max_band_rows = 64;
using RowSet = std::uint64_t;

/// The pixels in the widest vector. That many may be rewritten, unchanged, past the end of a row.
inline constexpr int guard_pixels = 16;

/// Rows of pixels with a guard after each.
class GuardedPixels {
public:
    /// Loses the pixels. It allocates only to grow.
    void resize(Vec2i size);

    /// Loses the pixels, and moves the rows so that a cache line begins at their column `x`.
    void align_column(int x);

    [[nodiscard]] Vec2i size() const { return size_; }
    [[nodiscard]] int stride() const { return stride_; }
    [[nodiscard]] Pixel* row(int y) const { return first_ + static_cast<std::ptrdiff_t>(y) * stride_; }

private:
    std::unique_ptr<Pixel[]> storage_;
    std::span<Pixel> aligned_;  ///< The part of the storage that is used.
    Pixel* first_ = nullptr;
    Vec2i size_;
    int stride_ = 0;
};

/// Rows of a target that one thread paints.
struct Band {
    Pixel* pixels = nullptr;  ///< Those of the row `top`.
    std::ptrdiff_t stride = 0;
    int width = 0;
    int top = 0;
    int bottom = 0;

    [[nodiscard]] Pixel* at(int x, int y) const { return pixels + (y - top) * stride + x; }

    /// The part of `box` in this band.
    [[nodiscard]] Recti crop(const PixelBox& box) const {
        return Recti::between({box.left, std::max<int>(box.top, top)},
                              {box.right, std::min<int>(box.bottom, bottom)});
    }
};

/// A bit for each pixel of a target that something in front hides, laid out like `ImageMasks`.
struct Coverage {
    std::uint32_t* words;
    std::ptrdiff_t stride;  ///< From one strip to the next.
};

/// The commands of a pass that reach one band.
struct BandCommands {
    std::span<const DrawCommand> all;
    std::span<const std::uint64_t> reaching;  ///< A bit for each command.
    /// For each command, the rows of its box that may show. The last bit stands for all further rows too.
    std::span<const RowSet> shown_rows;
};

/// One thread's working memory.
struct BandScratch {
    std::unique_ptr<std::uint32_t[]> indices;  ///< Of the commands in its band.
    /// Stands in for a target that has no guards, or of which only some channels may change.
    GuardedPixels pixels;
    SpanScanner scanner;
};

/// The vector code for one instruction set.
struct Kernels {
    std::string_view instruction_set;
    /// Narrows the `shown_rows` of copies to those that no later opaque pixels hide. `coverage` starts clear.
    void (*find_shown_rows)(std::span<const DrawCommand> commands, Coverage coverage,
                            std::span<RowSet> shown_rows);
    void (*paint_band)(const DrawFrame& frame, const BandCommands& commands, std::optional<Pixel> clear,
                       const Band& band, BandScratch& scratch);
};

/// Those that this processor can run, the best first.
[[nodiscard]] std::vector<Kernels> usable_kernels();

}  // namespace tw::detail
