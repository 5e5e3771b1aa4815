#pragma once

#include <tickwork/assets/assets.hpp>
#include <tickwork/kit/depth.hpp>

#include <vector>

namespace tw::detail {

struct SpacePoint {
    Vec2 xy;
    double z = 0;
};

struct WireMesh {
    std::vector<SpacePoint> points;
    std::vector<std::array<std::uint32_t, 2>> edges;
};

/// A box or sphere that is 1 across, or the line from the origin to (1, 1, 1).
[[nodiscard]] WireMesh stock_mesh(WireShape shape);

/// Reads `{"points": [[x, y, z], ...], "lines": [[0, 1, 2, 0], ...]}`.
[[nodiscard]] Result<WireMesh> compile_mesh(const Document& document, Vocabulary& vocabulary);

}  // namespace tw::detail
