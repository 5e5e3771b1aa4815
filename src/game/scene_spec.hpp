#pragma once

#include <tickwork/core/registry.hpp>
#include <tickwork/game/scene.hpp>
#include <tickwork/game/settings.hpp>

namespace tw::detail {

/// Adds the scenes that an object describes, reporting every mistake.
[[nodiscard]] Result<> read_scenes(const Value& specs, const GameSettings& settings, Registry<Scene>& into);

/// `error`, placed where `value` stands in the settings' file.
[[nodiscard]] Error placed_in(const GameSettings& settings, const Value& value, Error error);

/// The texts in a list, or an error that names the setting.
[[nodiscard]] Result<std::vector<std::string>> read_names(std::string_view key, const Value& list);

}  // namespace tw::detail
