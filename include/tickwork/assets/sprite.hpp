#pragma once

// NAME.sprite.json is Aseprite's JSON export, or {"aseprite": "hero.json", "pivot": [8, 24]}, or a grid:
//
//     {"image": "hero.png", "frame_size": [16, 24], "pivot": [8, 24], "fps": 10,
//      "animations": {"idle": {"frames": [0]}, "run": {"from": 1, "to": 4, "fps": 12},
//                     "die": {"frames": [5, 6, 7], "direction": "forward", "repeat": 1}}}

#include <tickwork/assets/image.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// One picture of a sheet. Its canvas is the picture before trimming.
struct SpriteFrame {
    Recti source;           ///< In the image.
    Vec2i offset;           ///< Where `source` lies on the canvas.
    Vec2i size;             ///< Of the canvas.
    Vec2 pivot;             ///< The point of the canvas that stands on an entity's position.
    double duration = 0.1;  ///< Seconds.

    /// The pivot, from the top left of `source`.
    [[nodiscard]] Vec2 source_pivot() const { return pivot - offset.as<double>(); }
};

enum class PlayDirection : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

struct AnimationStep {
    std::uint32_t frame = 0;  ///< An index in `SpriteSheet::frames`.
    double duration = 0.1;
};

struct AnimationSample {
    std::uint32_t frame = 0;  ///< An index in `SpriteSheet::frames`.
    bool finished = false;
};

class SpriteAnimation {
public:
    /// There must be a step, and each must last. `repeats` counts passes, each way of a ping-pong as one;
    /// zero loops for ever.
    SpriteAnimation(std::string name, std::span<const AnimationStep> steps,
                    PlayDirection direction = PlayDirection::forward, std::uint32_t repeats = 0);

    /// What shows `seconds` after the start. A finished animation keeps its last frame.
    [[nodiscard]] AnimationSample at(double seconds) const;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] PlayDirection direction() const { return direction_; }
    [[nodiscard]] std::uint32_t repeats() const { return repeats_; }
    /// The frames of one cycle, in the order they show.
    [[nodiscard]] std::span<const std::uint32_t> frames() const { return frames_; }
    /// Seconds that one cycle takes.
    [[nodiscard]] double period() const { return ends_.back(); }
    /// Seconds until it is finished; infinite if it loops.
    [[nodiscard]] double length() const { return length_; }

private:
    std::string name_;
    PlayDirection direction_;
    std::uint32_t repeats_;
    std::vector<std::uint32_t> frames_;
    std::vector<double> ends_;
    double length_;
    std::uint32_t last_frame_ = 0;
};

/// A named region of the canvas, such as a hit box or a nine-slice.
struct SpriteSlice {
    struct Key {
        std::uint32_t frame = 0;  ///< It holds from this frame on.
        Recti bounds;
        std::optional<Recti> center;  ///< From the top left of `bounds`.
        std::optional<Vec2i> pivot;   ///< From the top left of `bounds`.
    };
    std::string name;
    std::vector<Key> keys;  ///< Ordered by frame.

    /// The key that holds at `frame`, or null.
    [[nodiscard]] const Key* at(std::uint32_t frame) const;
};

struct SpriteSheet {
    std::shared_ptr<const Image> image;
    std::vector<SpriteFrame> frames;
    /// Never empty: a sheet that names none has one, unnamed, of all its frames. The first is the default.
    std::vector<SpriteAnimation> animations;
    std::vector<SpriteSlice> slices;

    /// A sheet whose one frame is the whole image, with the pivot at its centre.
    [[nodiscard]] static SpriteSheet of(std::shared_ptr<const Image> image);

    /// The animation or slice, or null.
    [[nodiscard]] const SpriteAnimation* find_animation(std::string_view name) const;
    [[nodiscard]] const SpriteSlice* find_slice(std::string_view name) const;
};

/// What a sprite reference stands for: "hero" is a sheet's first animation, "hero:run" a named one, and
/// "hero.png" a plain image.
struct SpriteClip {
    std::shared_ptr<const SpriteSheet> sheet;
    const SpriteAnimation* animation = nullptr;  ///< One of the sheet's.
    /// No frame goes farther from its pivot along either axis.
    double reach = 0;

    [[nodiscard]] static SpriteClip of(std::shared_ptr<const SpriteSheet> sheet,
                                       const SpriteAnimation& animation);

    [[nodiscard]] const Image& image() const { return *sheet->image; }
    [[nodiscard]] const SpriteFrame& frame_at(double seconds) const {
        return sheet->frames[animation->at(seconds).frame];
    }
};

}  // namespace tw
