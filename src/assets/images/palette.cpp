#include "images/palette.hpp"

#include <array>
#include <unordered_map>

namespace tw::detail {
namespace {

constexpr int channel_count = 3;
constexpr Pixel color_mask = 0xffffff;

struct Shade {
    Pixel color = 0;
    std::uint32_t count = 0;
    std::uint32_t number = 0;  ///< In order of first appearance.

    [[nodiscard]] double channel(int index) const { return color >> (8 * index) & 0xff; }
};

/// Shades that share one entry of the palette.
struct Group {
    explicit Group(std::span<Shade> members) : shades(members) {
        for (int index = 0; index < channel_count; ++index) {
            double weight = 0;
            double sum = 0;
            double squares = 0;
            for (const Shade& shade : shades) {
                weight += shade.count;
                sum += shade.count * shade.channel(index);
                squares += shade.count * shade.channel(index) * shade.channel(index);
            }
            mean[index] = sum / weight;
            const double spread = shades.size() > 1 ? squares - sum * mean[index] : 0;
            if (spread > error) {
                error = spread;
                widest = index;
            }
        }
    }

    [[nodiscard]] Color color() const {
        const auto channel = [&](int index) { return static_cast<std::uint8_t>(std::lround(mean[index])); };
        return {channel(0), channel(1), channel(2)};
    }

    std::span<Shade> shades;
    std::array<double, channel_count> mean{};
    double error = 0;  ///< Squared, along the widest channel.
    int widest = 0;
};

/// Halves the group with the largest error, at its mean, until there are enough or all are exact.
std::vector<Group> split(std::span<Shade> shades, std::size_t wanted) {
    std::vector<Group> groups{Group(shades)};
    while (groups.size() < wanted) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
        if (worst.error == 0) break;
        const std::span<Shade> upper = std::ranges::partition(worst.shades, [&](const Shade& shade) {
            return shade.channel(worst.widest) <= worst.mean[worst.widest];
        });
        if (upper.empty() || upper.size() == worst.shades.size()) {
            worst.error = 0;
            continue;
        }
        worst = Group(worst.shades.first(worst.shades.size() - upper.size()));
        groups.emplace_back(upper);
    }
    return groups;
}

}  // namespace

IndexedPixels reduce_colors(std::span<const Pixel> pixels, std::size_t max_colors) {
    if (pixels.empty()) return {};
    std::vector<Shade> shades;
    std::vector<std::uint32_t> numbers(pixels.size());
    std::unordered_map<Pixel, std::uint32_t> seen;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        if (at > 0 && pixels[at] == pixels[at - 1]) {
            numbers[at] = numbers[at - 1];
        } else {
            const auto [entry, added] = seen.try_emplace(pixels[at] & color_mask, shades.size());
            if (added) shades.push_back({entry->first, 0, entry->second});
            numbers[at] = entry->second;
        }
        ++shades[numbers[at]].count;
    }

    IndexedPixels result;
    std::vector<std::uint8_t> index_of(shades.size());
    for (const Group& group : split(shades, max_colors)) {
        for (const Shade& shade : group.shades) index_of[shade.number] = result.palette.size();
        result.palette.push_back(group.color());
    }
    result.indices.reserve(numbers.size());
    for (const std::uint32_t number : numbers) result.indices.push_back(index_of[number]);
    return result;
}

}  // namespace tw::detail
