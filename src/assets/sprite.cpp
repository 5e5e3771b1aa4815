#include <tickwork/assets/sprite.hpp>

#include <limits>

namespace tw {
namespace {

/// Six ticks of 1/60 s fall short of 0.1 s by a rounding error, which must not hold a frame for a seventh.
constexpr double time_slack = 1e-9;

}  // namespace

SpriteAnimation::SpriteAnimation(std::string name, std::span<const AnimationStep> steps,
                                 PlayDirection direction, std::uint32_t repeats)
    : name_(std::move(name)),
      direction_(direction),
      repeats_(repeats),
      length_(std::numeric_limits<double>::infinity()) {
    const bool backwards =
        direction == PlayDirection::reverse || direction == PlayDirection::pingpong_reverse;
    const bool bounces = steps.size() > 1 && (direction == PlayDirection::pingpong ||
                                              direction == PlayDirection::pingpong_reverse);
    const std::size_t last = steps.size() - 1;
    const std::size_t cycle = bounces ? 2 * last : steps.size();

    double time = 0;
    for (std::size_t index = 0; index < cycle; ++index) {
        const std::size_t along = index <= last ? index : cycle - index;
        const AnimationStep& step = steps[backwards ? last - along : along];
        frames_.push_back(step.frame);
        ends_.push_back(time += step.duration);
    }
    if (repeats == 0) return;

    // A ping-pong's passes share the frame at which they turn.
    const std::size_t final_step = bounces ? repeats * last : repeats * steps.size() - 1;
    const std::size_t full_cycles = final_step / cycle;
    length_ = static_cast<double>(full_cycles) * period() + ends_[final_step % cycle];
    last_frame_ = frames_[final_step % cycle];
}

AnimationSample SpriteAnimation::at(double seconds) const {
    const double time = seconds + time_slack;
    if (repeats_ > 0 && time >= length_) return {last_frame_, true};
    if (frames_.size() == 1 || !(time > 0)) return {frames_.front(), false};

    const double phase = time - std::floor(time / period()) * period();
    std::size_t step = 0;
    for (std::size_t count = ends_.size(); count > 1; count -= count / 2) {
        step += ends_[step + count / 2 - 1] <= phase ? count / 2 : 0;
    }
    return {frames_[step], false};
}

const SpriteSlice::Key* SpriteSlice::at(std::uint32_t frame) const {
    const auto after = std::ranges::upper_bound(keys, frame, {}, &Key::frame);
    return after == keys.begin() ? nullptr : &*(after - 1);
}

SpriteSheet SpriteSheet::of(std::shared_ptr<const Image> image) {
    const Vec2i size = image->size();
    const AnimationStep only;
    return {.image = std::move(image),
            .frames = {{.source = {0, 0, size.x, size.y}, .size = size, .pivot = size.as<double>() / 2}},
            .animations = {SpriteAnimation("", {&only, 1})}};
}

SpriteClip SpriteClip::of(std::shared_ptr<const SpriteSheet> sheet, const SpriteAnimation& animation) {
    double reach = 0;
    for (const std::uint32_t index : animation.frames()) {
        const SpriteFrame& frame = sheet->frames[index];
        const Vec2 before = frame.source_pivot();
        const Vec2 after = frame.source.size().as<double>() - before;
        reach = std::max({reach, before.x, before.y, after.x, after.y});
    }
    return {std::move(sheet), &animation, reach};
}

const SpriteAnimation* SpriteSheet::find_animation(std::string_view name) const {
    const auto found = std::ranges::find(animations, name, &SpriteAnimation::name);
    return found == animations.end() ? nullptr : &*found;
}

const SpriteSlice* SpriteSheet::find_slice(std::string_view name) const {
    const auto found = std::ranges::find(slices, name, &SpriteSlice::name);
    return found == slices.end() ? nullptr : &*found;
}

}  // namespace tw
