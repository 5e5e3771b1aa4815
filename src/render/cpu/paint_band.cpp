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

#include "backdrops-inl.hpp"
#include "occlusion-inl.hpp"
#include "shapes-inl.hpp"
#include "tiles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tw::detail::HWY_NAMESPACE {
namespace {

bool covers(const DrawCommand& command, const Band& band) {
    return command.flags.has(DrawFlag::opaque) && command.box.width() == band.width &&
           command.box.top <= band.top && command.box.bottom >= band.bottom;
}

/// Writes the index of each command that reaches the band.
std::span<const std::uint32_t> list_commands(const BandCommands& commands, std::uint32_t* indices) {
    std::size_t count = 0;
    for (std::size_t word = 0; word < commands.reaching.size(); ++word) {
        for (std::uint64_t bits = commands.reaching[word]; bits != 0; bits &= bits - 1) {
            const std::size_t index = word * 64 + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);

            indices[count++] = static_cast<std::uint32_t>(index);
        }
    }
    return {indices, count};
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

void paint_band(const DrawFrame& frame, const BandCommands& commands, std::optional<Pixel> clear,
                const Band& band, BandScratch& scratch) {
    std::span<const std::uint32_t> indices = list_commands(commands, scratch.indices.get());
    const auto last_cover = std::find_if(indices.rbegin(), indices.rend(), [&](std::uint32_t index) {
        return covers(commands.all[index], band);
    });
    if (last_cover != indices.rend()) {
        indices = indices.last(last_cover - indices.rbegin() + 1);
        clear.reset();
    }

    const Backdrops backdrops(commands, indices, band);
    for (int y = band.top; clear && y < band.bottom; ++y) {
        const bool hidden = (backdrops.hidden() >> (y - band.top) & 1) != 0;
        if (!hidden) paint_run(CopyBrush{}, hn::Set(as_pixels, *clear), band.at(0, y), band.width);
    }
    backdrops.draw(band);

    for (std::size_t at = backdrops.count(); at < indices.size(); ++at) {
        const std::uint32_t index = indices[at];
        const std::uint32_t soon = indices[std::min(at + 2, indices.size() - 1)];
        hwy::Prefetch(&commands.all[soon]);
        hwy::Prefetch(&commands.shown_rows[soon]);
        const DrawCommand& command = commands.all[index];
        switch (command.kind) {
            case DrawKind::fill: draw_fill(command, band); break;
            case DrawKind::copy: draw_copy(command, commands.shown_rows[index], band); break;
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

std::vector<Kernels> usable_kernels() {
    std::vector<Kernels> kernels;
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS & ~HWY_STATIC_TARGET;
    if (usable & HWY_AVX3) {
        kernels.push_back(
            {hwy::TargetName(HWY_AVX3), HWY_CHOOSE_AVX3(find_shown_rows), HWY_CHOOSE_AVX3(paint_band)});
    }
    if (usable & HWY_AVX2) {
        kernels.push_back(
            {hwy::TargetName(HWY_AVX2), HWY_CHOOSE_AVX2(find_shown_rows), HWY_CHOOSE_AVX2(paint_band)});
    }
    kernels.push_back({hwy::TargetName(HWY_STATIC_TARGET), &HWY_STATIC_DISPATCH(find_shown_rows),
                       &HWY_STATIC_DISPATCH(paint_band)});
    return kernels;
}

}  // namespace tw::detail
#endif
