// The vector half of the CPU renderer. Highway compiles this file once for each instruction set.

// Each further set would add as much again to the build, for processors that these already serve well.
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/paint_band.cpp"

#include "band.hpp"
#include "pixel_grid.hpp"

#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "occlusion-inl.hpp"
#include "shapes-inl.hpp"
#include "tiles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {
namespace {

/// Looking for hidden rows pays once sprites have this many opaque pixels for each of the band's.
constexpr float least_depth_to_occlude = 0.75F;

struct BandPlan {
    std::span<BandItem> items;
    bool covered = false;  ///< The first item hides all that was in the band.
    bool crowded = false;  ///< Its copies hide enough of each other to be worth `drop_hidden`.
};

/// About how many opaque pixels a command has in the band, if it is one that `drop_hidden` looks at.
float solid_pixels(const DrawCommand& command, const Band& band) {
    if (command.kind != DrawKind::copy || !command.image->masks()) return 0;
    const Recti area = band.crop(command.box);
    return static_cast<float>(area.width * area.height) * command.image->masks()->solid_share();
}

bool covers(const DrawCommand& command, const Band& band) {
    return command.flags.has(DrawFlag::opaque) && command.box.width() == band.width &&
           command.box.top <= band.top && command.box.bottom >= band.bottom;
}

/// Lists the commands that reach the band, from the last one that hides all of it.
BandPlan plan_band(std::span<const DrawCommand> commands, std::span<const std::uint64_t> reaching,
                   const Band band, BandItem* items) {
    std::size_t count = 0;
    for (std::size_t word = 0; word < reaching.size(); ++word) {
        for (std::uint64_t bits = reaching[word]; bits != 0; bits &= bits - 1) {
            const DrawCommand* command = &commands[word * 64 + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits)];
            hwy::Prefetch(command);
            items[count++] = {command, ~RowSet{0}};
        }
    }
    const float crowd = least_depth_to_occlude * static_cast<float>(band.width * (band.bottom - band.top));
    float solid = 0;
    bool covered = false;
    std::size_t first = count;
    while (first > 0 && !covered) {
        const DrawCommand& command = *items[--first].command;
        covered = covers(command, band);
        if (solid < crowd && !covered) solid += solid_pixels(command, band);
    }
    return {.items = {items + first, items + count}, .covered = covered, .crowded = solid >= crowd};
}

void draw_tiles(const DrawCommand& command, const TileBlock& block, const Band& band) {
    if (command.flags.has(DrawFlag::aligned)) {
        with_copier<false>(block.tile_size.x, [&](const auto& copier) HWY_ATTR {
            draw_aligned_tiles(command, block, band, copier);
        });
    } else {
        draw_projected_tiles(command, block, band);
    }
}

}  // namespace

void paint_band(const DrawFrame& frame, const DrawPass& pass, std::span<const std::uint64_t> reaching,
                const Band& band, BandScratch& scratch) {
    const Recti whole = Recti::between({0, band.top}, {band.width, band.bottom});
    BandPlan plan = plan_band(pass.commands, reaching, band, scratch.items.get());
    if (plan.crowded) plan.items = drop_hidden(plan.items, band, scratch.coverage);
    if (pass.clear && !plan.covered) fill_area(CopyBrush{}, *pass.clear, whole, band);

    for (const BandItem& item : plan.items) {
        const DrawCommand& command = *item.command;
        switch (command.kind) {
            case DrawKind::fill: draw_fill(command, band); break;
            case DrawKind::copy: draw_copy(item, band); break;
            case DrawKind::mapped: draw_mapped(command, frame.detail<MappedImage>(command), band); break;
            case DrawKind::tiles: draw_tiles(command, frame.detail<TileBlock>(command), band); break;
            case DrawKind::ellipse:
            case DrawKind::polygon: draw_shape(frame, command, band, scratch.scanner); break;
            case DrawKind::triangle: draw_triangle(frame, command, band, scratch.scanner); break;
        }
    }
}

}  // namespace tw::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tw::detail {

std::vector<BandPainter> band_painters() {
    std::vector<BandPainter> painters;
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS & ~HWY_STATIC_TARGET;
    if (usable & HWY_AVX3) painters.push_back({hwy::TargetName(HWY_AVX3), HWY_CHOOSE_AVX3(paint_band)});
    if (usable & HWY_AVX2) painters.push_back({hwy::TargetName(HWY_AVX2), HWY_CHOOSE_AVX2(paint_band)});
    painters.push_back({hwy::TargetName(HWY_STATIC_TARGET), &HWY_STATIC_DISPATCH(paint_band)});
    return painters;
}

}  // namespace tw::detail
#endif
