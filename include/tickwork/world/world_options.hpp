#pragma once

#include <tickwork/core/error.hpp>
#include <tickwork/core/geometry.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace tw {

class Value;

/// The most that `max_entities` or any other limit can be.
inline constexpr std::uint32_t largest_limit = 1U << 24;
inline constexpr double lowest_tick_rate = 1;
inline constexpr double highest_tick_rate = 10'000;

struct WorldOptions {
    /// The map to load, whose objects are spawned. Its properties override the next three options.
    std::string map;
    std::string physics = "arcade";
    std::string partitioner = "grid";
    Vec2 gravity;
    /// Ticks a second, from 1 to 10,000.
    double tick_rate = 60;
    std::uint32_t max_entities = 2048;
    std::uint64_t seed = 0;
    /// Limits other than the defaults, which follow `max_entities`. A key is a component's name, or one of
    /// `timers`, `listeners`, `tweens`, `variables`, `inbox`, `tile_edits`, `springs`, `contacts`,
    /// `shape_points` and `events_per_tick`.
    std::map<std::string, std::uint32_t, std::less<>> limits;

    /// Sets the options that an object names, reporting every mistake as in `file`.
    [[nodiscard]] Result<> write(const Value& values, std::string_view file = {});
    /// Every option, as `write` takes them.
    [[nodiscard]] Value read() const;
};

}  // namespace tw
