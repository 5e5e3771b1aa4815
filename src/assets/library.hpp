#pragma once

#include <tickwork/assets/assets.hpp>

#include <map>

#include "catalog.hpp"
#include "node.hpp"
#include "sources.hpp"

namespace tw {

/// How `Assets` loads. Reading only stages what it finds, and `install` then puts all of it in use, so a
/// failure leaves nothing behind. Reading is in library.cpp, and keeping up with the folder in reload.cpp.
class detail::AssetLibrary {
public:
    template <class T>
    using Shared = Assets::Shared<T>;

    /// In the order in which they are reloaded.
    enum class Kind : std::uint8_t { document, image, sheet, character, map, font, bytes };

    struct Key {
        Kind kind = Kind::document;
        std::string name;
        std::string spec_kind;  ///< A document's.

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    /// One asset, read but not yet in use. Only the pointer of its kind is set.
    struct Staged {
        Key key;
        std::string path;  ///< Empty if it was made in code.
        std::vector<detail::FileStamp> files;
        Shared<Document> document;
        Shared<Image> image;
        Shared<SpriteSheet> sheet;
        Shared<Character> character;
        Shared<Map> map;
        Shared<Font> font;
    };

    struct Batch {
        std::vector<Staged> assets;
        std::vector<std::string> state_flags;
        std::vector<detail::FileStamp> failed_files;  ///< What the reads that failed had opened.
    };

    AssetLibrary(Assets& assets, std::filesystem::path folder);

    /// Finds an asset's file, reads it and puts it in use.
    [[nodiscard]] Result<> load(const Key& key);
    [[nodiscard]] Result<> stage(const Key& key, Batch& batch);
    /// Checks a sprite reference, staging its sheet if that is new.
    [[nodiscard]] Result<> stage_sprite(std::string_view reference, Batch& batch);
    [[nodiscard]] Result<> install(Batch batch);
    [[nodiscard]] Result<> install(Staged asset);

    [[nodiscard]] Result<> scan();
    [[nodiscard]] Reloaded reload();
    void release(std::string_view name);
    [[nodiscard]] std::uint64_t content_hash() const;
    [[nodiscard]] detail::Sources sources() { return {root, image_cache_}; }

    std::filesystem::path root;
    std::vector<std::string> kinds;
    std::map<std::string, Registry<Shared<Document>>, std::less<>> documents;
    std::optional<detail::Catalog> catalog;

private:
    /// Where an asset in use came from.
    struct Record {
        std::string path;
        std::vector<detail::FileStamp> files;
        /// The files of the last attempt to read it, if that failed.
        std::vector<detail::FileStamp> failed_files;
    };

    [[nodiscard]] Result<std::string> locate(const Key& key);
    [[nodiscard]] Result<std::string> locate_spec(std::string_view kind, std::string_view name);
    [[nodiscard]] Result<std::string> locate_sheet(std::string_view name);
    [[nodiscard]] Result<std::string> locate_font(std::string_view name);
    [[nodiscard]] Result<std::string> only_path(std::string_view kind, std::string_view name);
    [[nodiscard]] Result<> stage_from(const Key& key, const std::string& path, Batch& batch);
    [[nodiscard]] Result<> read(Staged& asset, detail::Sources& files, Batch& batch);
    [[nodiscard]] Result<> read_spec_asset(Staged& asset, detail::Sources& files, Batch& batch);
    [[nodiscard]] Result<> install_sheet(const std::string& name, const Shared<SpriteSheet>& sheet);
    [[nodiscard]] std::vector<detail::FileStamp> changes_in(const Record& record) const;
    void forget_unused_images();

    Assets& assets_;
    detail::ImageCache image_cache_;
    std::map<Key, Record> records_;
};

}  // namespace tw
