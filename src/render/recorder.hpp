#pragma once

#include <tickwork/render/draw_commands.hpp>
#include <tickwork/render/draw_list.hpp>

#include "command_sorter.hpp"
#include "pixel_grid.hpp"

#include <bit>
#include <limits>
#include <optional>
#include <vector>

namespace tw::detail {

inline constexpr Pixel no_tint = 0xffffffff;

/// What every kind of drawing has in common.
struct Style {
    Pixel color = no_tint;
    Blend blend = Blend::alpha;
    std::uint64_t order = 0;

    [[nodiscard]] bool invisible() const { return color == 0; }
    /// True if opaque texels drawn this way hide what is under them.
    [[nodiscard]] bool hides() const { return blend == Blend::alpha && color >> 24 == 255; }
};

[[nodiscard]] inline Pixel faded(Color color, double opacity) {
    if (opacity >= 1) return std::bit_cast<Pixel>(color) == no_tint ? no_tint : premultiply(color);
    color.a = opacity > 0 ? static_cast<std::uint8_t>(std::lround(color.a * opacity)) : 0;
    return premultiply(color);
}

/// One number that sorts by layer and then by `sort_y`.
[[nodiscard]] inline std::uint64_t sort_key(int layer, double sort_y) {
    constexpr std::uint32_t sign = 1U << 31;
    constexpr double largest = std::numeric_limits<float>::max();
    // NaN sorts first; adding zero makes the two zeros one.
    const float y = static_cast<float>(std::min(largest, std::max(-largest, sort_y))) + 0.0F;
    const auto bits = std::bit_cast<std::uint32_t>(y);
    return std::uint64_t{static_cast<std::uint32_t>(layer) ^ sign} << 32 |
           (bits & sign ? ~bits : bits | sign);
}

template <class Options>
[[nodiscard]] Style style_of(const Options& options, Color color) {
    return {faded(color, options.opacity), options.blend, sort_key(options.layer, options.sort_y)};
}

/// The map from the pixels of `box` to what `to_target` puts there, unless it is too steep for floats.
[[nodiscard]] std::optional<TexelMap> texel_map(const Affine& to_target, const Recti& box);

/// The memory behind a `DrawList`, and the checks on its limits.
class DrawRecorder {
public:
    explicit DrawRecorder(const DrawLimits& limits);

    void begin(Vec2i size, Color background);
    /// Starts a pass with the view and clip as they are. False if there is no room.
    bool add_pass(const DrawPass& pass);
    [[nodiscard]] const DrawPass& pass() const { return passes_.back(); }
    [[nodiscard]] Vec2i frame_size() const { return passes_.front().size; }

    /// Null if there is no room. `box` is within the clip.
    DrawCommand* add(DrawKind kind, const Recti& box, const Style& style) {
        if (commands_.size() == static_cast<std::size_t>(limits_.max_commands)) [[unlikely]] {
            overflow("max_commands", limits_.max_commands, "visible sprites, glyphs, shapes and triangles");
            return nullptr;
        }
        sorter_.add(style.order);
        DrawCommand& command = commands_.emplace_back();
        command.box = {static_cast<std::uint16_t>(box.x), static_cast<std::uint16_t>(box.y),
                       static_cast<std::uint16_t>(box.right()), static_cast<std::uint16_t>(box.bottom())};
        command.color = style.color;
        command.kind = kind;
        command.blend = style.blend;
        return &command;
    }

    template <class Detail>
    DrawCommand* add(DrawKind kind, const Recti& box, const Style& style, const Detail& detail) {
        DrawCommand* command = add(kind, box, style);
        if (!command) return nullptr;
        command->detail = static_cast<std::uint32_t>(details_.size());
        details_.emplace_back(detail);
        return command;
    }

    /// Empty if there is no room.
    [[nodiscard]] std::span<GridCell> take_cells(std::int64_t count);

    /// False if there is no room.
    [[nodiscard]] bool add_edge(const ShapeEdge& edge);
    [[nodiscard]] std::vector<ShapeEdge>& edges() { return edges_; }

    /// False, with a failure noted, if `image` is the target itself.
    [[nodiscard]] bool may_read(const Image& image) {
        if (&image != target_image_) [[likely]] {
            return true;
        }
        refuse("a canvas cannot be drawn onto itself; draw a copy of it");
        return false;
    }

    /// Notes a senseless call, unless an earlier failure stands.
    template <class... Arguments>
    void refuse(std::format_string<Arguments...> format, Arguments&&... arguments) {
        note(ErrorCode::invalid_argument, format.get(), std::make_format_args(arguments...));
    }

    /// Notes any failure, unless an earlier one stands.
    void report(const Error& error) {
        if (!failure_) failure_ = error;
    }

    [[nodiscard]] Result<> status() const;
    [[nodiscard]] const DrawLimits& limits() const { return limits_; }
    [[nodiscard]] DrawLimits usage() const;
    [[nodiscard]] DrawFrame finish();

    Affine view;
    Recti clip;

private:
    [[gnu::cold]] void overflow(std::string_view limit, int value, std::string_view contents);
    [[gnu::cold]] void note(ErrorCode code, std::string_view format, std::format_args arguments);
    void close_pass();

    DrawLimits limits_;
    std::optional<Error> bad_limits_;
    std::optional<Error> failure_;
    std::vector<DrawPass> passes_;
    std::vector<DrawCommand> commands_;
    std::vector<DrawDetail> details_;
    std::vector<ShapeEdge> edges_;
    std::unique_ptr<GridCell[]> cells_;
    int cells_used_ = 0;
    std::size_t pass_start_ = 0;
    const Image* target_image_ = nullptr;
    CommandSorter sorter_;
};

/// Fails unless a list can have these limits.
[[nodiscard]] Result<> check_limits(const DrawLimits& limits);

}  // namespace tw::detail
