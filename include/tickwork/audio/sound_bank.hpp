#pragma once

#include <tickwork/audio/sound.hpp>
#include <tickwork/core/registry.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

class Assets;

/// A game's sounds by name: a spec's name, a file's path, or a built-in one such as "stock:coin".
class SoundBank {
public:
    /// Makes `assets`, which must outlive this, load names of the kind "sound" through it.
    explicit SoundBank(Assets& assets);
    SoundBank(const SoundBank&) = delete;
    SoundBank& operator=(const SoundBank&) = delete;

    /// The sound, loaded the first time it is named. Its address never changes.
    [[nodiscard]] Result<const Sound*> load(std::string_view name);
    /// Adds or replaces a sound that was made in code.
    [[nodiscard]] Result<> add(std::string_view name, Sound sound);
    /// The sound if it is loaded, or null.
    [[nodiscard]] const Sound* find(Name name) const { return sounds_.find(name); }

    /// Loads every sound spec, and again every sound that came from a file. It reports every mistake, and a
    /// broken sound keeps its last good content.
    [[nodiscard]] Result<> load_all();

    /// The names of the sounds that are loaded.
    [[nodiscard]] std::span<const std::string> names() const { return sounds_.names(); }
    [[nodiscard]] static std::vector<std::string> stock_names();

private:
    [[nodiscard]] Result<Sound> read(std::string_view name);

    Assets& assets_;
    Registry<Sound> sounds_{"sound"};
    NameIndex from_code_;
};

}  // namespace tw
