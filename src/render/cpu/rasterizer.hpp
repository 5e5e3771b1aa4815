#pragma once

#include "band.hpp"
#include "workers.hpp"

namespace tw::detail {

/// Draws passes by cutting their target into bands that fit the cache, and sharing those among threads.
class Rasterizer {
public:
    explicit Rasterizer(const Kernels& kernels) : kernels_(kernels), scratch_(1) {}

    /// Call it once, before anything else. `threads` counts the caller.
    [[nodiscard]] Result<> start_threads(int threads);
    /// Makes room for the passes of a list with these limits. This and the next allocate only to grow.
    void reserve(const DrawLimits& limits);
    /// Makes room for a target of this size.
    void reserve(Vec2i size);

    void draw_on_frame(const DrawFrame& frame, const DrawPass& pass, const GuardedPixels& target);
    void draw_on_canvas(const DrawFrame& frame, const DrawPass& pass);

private:
    void draw(const DrawFrame& frame, const DrawPass& pass, const Band& whole, bool guarded);
    void find_shown_rows(const DrawPass& pass);
    /// Notes which commands reach each band, and returns how many pixels their boxes hold.
    std::int64_t bin(std::span<const DrawCommand> commands, int band_rows, int bands);
    [[nodiscard]] int band_rows(Vec2i size) const;

    Kernels kernels_;
    Workers workers_;
    std::vector<BandScratch> scratch_;
    int max_commands_ = 0;
    std::vector<std::uint32_t> coverage_;
    std::vector<RowSet> shown_rows_;
    /// For each band, a bit for each command.
    std::vector<std::uint64_t> bins_;
};

}  // namespace tw::detail
