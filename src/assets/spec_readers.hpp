#pragma once

#include <tickwork/assets/character.hpp>
#include <tickwork/assets/sprite.hpp>
#include <tickwork/core/function_ref.hpp>

#include "node.hpp"
#include "sources.hpp"

// Each reader records its problems in its node's file; what it returns means nothing if it did.
namespace tw::detail {

inline constexpr std::size_t max_sprite_frames = 1 << 16;
/// The most steps in all of a sheet's animations together.
inline constexpr std::size_t max_sprite_steps = 1 << 20;

/// One of our JSON formats, or an Aseprite export: an object, without its "$schema".
[[nodiscard]] Result<Value> read_spec(Sources& sources, std::string_view path);
[[nodiscard]] bool is_aseprite_export(const Value& root);

/// A sprite spec or an Aseprite export.
[[nodiscard]] SpriteSheet read_sprite(const Node& root, Sources& sources);
[[nodiscard]] SpriteSheet read_aseprite(const Node& root, Sources& sources);

/// Adds an animation to a sheet, within the limit on steps, which `total_steps` keeps count of.
void add_animation(SpriteSheet& sheet, std::string_view name, std::span<const AnimationStep> steps,
                   const Node& settings, std::size_t& total_steps);
/// The frames from `first` to `last`, either way, at their own durations.
[[nodiscard]] std::vector<AnimationStep> steps_between(const SpriteSheet& sheet, int first, int last);

/// Appends the flags that a character spec declares to the known `flags`.
void read_declared_flags(const Node& root, std::vector<std::string>& flags);
/// `find_sprite` checks each sprite reference.
[[nodiscard]] Character read_character(const Node& root, std::span<const std::string> flags,
                                       FunctionRef<Result<>(std::string_view)> find_sprite);

}  // namespace tw::detail
