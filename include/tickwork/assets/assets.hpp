#pragma once

#include <tickwork/assets/character.hpp>
#include <tickwork/assets/sprite.hpp>
#include <tickwork/core/registry.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/core/vocabulary.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

class Font;
struct Map;
struct MapWorld;

namespace detail {
class AssetLibrary;
}

/// A spec file, NAME.KIND.json, parsed but not interpreted. `game.json` has "game" as its kind and name.
struct Document {
    std::string kind;
    std::string name;
    std::string file;  ///< As errors should name it.
    std::string path;  ///< From the game's folder.
    Value value;       ///< An object, without its "$schema".

    /// A path written in this file, as a path from the game's folder.
    [[nodiscard]] std::string locate(std::string_view written) const;
    /// `file:line` of a part of `value`, for `Error::at`.
    [[nodiscard]] std::string place(const Value& part) const;
};

/// What `Assets::reload` did.
struct Reloaded {
    std::vector<std::string> files;  ///< Changed files whose new content is now in use.
    /// False if only pixels changed, so that nothing a simulation reads did.
    bool data_changed = false;
    Problems problems;  ///< Broken saves, each reported once. The last good content stays in use.
};

/// The loaded files of one game, by name. For one thread. A load that fails changes nothing.
///
/// Paths start from the game's folder and may use either slash. `load_` reads a file the first time it is
/// named; `find_` is one hash probe, gives null for what is not loaded, and its pointer lasts until the next
/// `reload` or `release`, or an `add_` of the same name.
class Assets {
public:
    template <class T>
    using Shared = std::shared_ptr<const T>;

    explicit Assets(std::filesystem::path root = {});
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;
    ~Assets();

    [[nodiscard]] const std::filesystem::path& root() const;
    /// Resolving a name of the kind "image", "sprite", "character", "map" or "font" loads it.
    [[nodiscard]] Vocabulary& vocabulary() { return vocabulary_; }
    [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

    /// Reads every spec in the folder and below it, and notes where the maps and Aseprite exports are, so
    /// that all can be named by their stems. It reports every broken spec and keeps the good ones.
    [[nodiscard]] Result<> scan();
    /// Loads every sprite, character, map and `.world` file that `scan` found, and reports every mistake.
    [[nodiscard]] Result<> load_all();
    /// The paths of the maps and `.world` files that `scan` found.
    [[nodiscard]] std::span<const std::string> map_files() const;

    /// Makes `scan` read NAME.KIND.json too. The engine's own kinds are known already.
    void add_kind(std::string_view kind);
    [[nodiscard]] std::span<const std::string> kinds() const;
    /// The specs of one kind, such as "recipe".
    [[nodiscard]] const Registry<Shared<Document>>& documents(std::string_view kind) const;
    [[nodiscard]] const Document* find_document(std::string_view kind, Name name) const;
    /// A spec by its name, or by its file's path. Without `scan`, names are sought in the folder itself.
    [[nodiscard]] Result<Shared<Document>> load_document(std::string_view kind, std::string_view name);
    /// Adds or replaces a spec that was made in code.
    [[nodiscard]] Result<> add_document(std::string_view kind, std::string_view name, Value value);

    [[nodiscard]] Result<Shared<Image>> load_image(std::string_view path);
    /// A sprite reference: "hero", "hero:run", or the path of an image, a sprite spec or an Aseprite export.
    [[nodiscard]] Result<SpriteClip> load_sprite(std::string_view reference);
    [[nodiscard]] Result<Shared<Character>> load_character(std::string_view name);
    /// A Tiled map by its path or, after `scan`, its stem.
    [[nodiscard]] Result<Shared<Map>> load_map(std::string_view name);
    /// A Tiled `.world` file, with all its maps.
    [[nodiscard]] Result<MapWorld> load_map_world(std::string_view path);
    /// A font spec's name, "default", or the path of a TrueType, OpenType or BMFont file.
    [[nodiscard]] Result<Shared<Font>> load_font(std::string_view name);
    /// The bytes of any other file, such as a sound. Only its hash is kept, for `content_hash`.
    [[nodiscard]] Result<std::string> load_bytes(std::string_view path);

    /// Each adds or replaces an asset that was made in code. An image's name is a sprite reference too.
    [[nodiscard]] Result<> add_image(std::string_view name, Shared<Image> image);
    [[nodiscard]] Result<> add_sprite(std::string_view name, SpriteSheet sheet);
    [[nodiscard]] Result<> add_character(std::string_view name, Character character);
    [[nodiscard]] Result<> add_map(std::string_view name, Shared<Map> map);
    [[nodiscard]] Result<> add_font(std::string_view name, const Font& font);

    [[nodiscard]] const Image* find_image(Name name) const { return pointer_in(images_, name); }
    [[nodiscard]] const SpriteClip* find_sprite(Name reference) const { return sprites_.find(reference); }
    [[nodiscard]] const Character* find_character(Name name) const { return pointer_in(characters_, name); }
    [[nodiscard]] const Map* find_map(Name name) const { return pointer_in(maps_, name); }
    [[nodiscard]] const Font* find_font(Name name) const { return pointer_in(fonts_, name); }

    [[nodiscard]] const Registry<Shared<Image>>& images() const { return images_; }
    /// Loading a sheet registers a reference for each of its animations.
    [[nodiscard]] const Registry<SpriteClip>& sprites() const { return sprites_; }
    [[nodiscard]] const Registry<Shared<Character>>& characters() const { return characters_; }
    [[nodiscard]] const Registry<Shared<Map>>& maps() const { return maps_; }

    /// Forgets the image, sheet, character, map and font of this name. Whoever shares one keeps it alive.
    void release(std::string_view name);

    /// Loads again whatever came from a file that has changed since.
    [[nodiscard]] Reloaded reload();
    /// Grows whenever `reload` replaces something.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    /// A hash of the files behind all that is loaded, whatever their folder, order and line ends.
    [[nodiscard]] std::uint64_t content_hash() const;

private:
    friend class detail::AssetLibrary;

    template <class T>
    [[nodiscard]] static const T* pointer_in(const Registry<Shared<T>>& registry, Name name) {
        const Shared<T>* entry = registry.find(name);
        return entry ? entry->get() : nullptr;
    }

    Vocabulary vocabulary_;
    Registry<Shared<Image>> images_{"image"};
    Registry<SpriteClip> sprites_{"sprite"};
    Registry<Shared<Character>> characters_{"character"};
    Registry<Shared<Map>> maps_{"map"};
    Registry<Shared<Font>> fonts_{"font"};
    std::uint64_t generation_ = 0;
    std::unique_ptr<detail::AssetLibrary> library_;
};

}  // namespace tw
