// Keeping what is loaded in step with the game's folder: scanning, reloading and releasing.
#include <tickwork/assets/file.hpp>
#include <tickwork/core/hasher.hpp>

#include <set>

#include "library.hpp"
#include "spec_readers.hpp"

namespace tw {
namespace {

using detail::FileStamp;

/// Leaves out `name`, and with it a sheet's `name:tag` references.
template <class T>
void remove_entries(Registry<T>& registry, std::string kind, std::string_view name) {
    if (registry.find(name) == nullptr) return;
    Registry<T> kept(std::move(kind));
    for (std::size_t number = 0; number < registry.size(); ++number) {
        const std::string& each = registry.names()[number];
        const bool matches =
            each.starts_with(name) && (each.size() == name.size() || each[name.size()] == ':');
        if (!matches) std::ignore = kept.set(each, registry[number]);
    }
    registry = std::move(kept);
}

bool same_content(std::span<const FileStamp> a, std::span<const FileStamp> b) {
    return std::ranges::equal(a, b, {}, &FileStamp::content, &FileStamp::content);
}

}  // namespace

Result<> detail::AssetLibrary::scan() {
    TW_LET(found, detail::Catalog::of(root, kinds));
    catalog = std::move(found);

    Problems problems;
    for (const std::string& kind : kinds) {
        for (const std::string& name : catalog->names(kind)) {
            if (!assets_.find_document(kind, name)) problems.check(load({Kind::document, name, kind}));
        }
    }

    // Any spec may use a flag that a character declares, whichever loads first.
    const auto known = assets_.vocabulary_.flags("state");
    Batch declared{.state_flags = {known.begin(), known.end()}};
    const Registry<Shared<Document>>& characters = assets_.documents("character");
    for (std::size_t number = 0; number < characters.size(); ++number) {
        const Document& document = *characters[number];
        const detail::ParsedFile file{document.path, document.file, document.value, &problems};
        detail::read_declared_flags(detail::Node(file), declared.state_flags);
    }
    problems.check(install(std::move(declared)));
    return problems.result();
}

std::vector<FileStamp> detail::AssetLibrary::changes_in(const Record& record) const {
    std::vector<FileStamp> changed;
    for (const FileStamp& file : record.failed_files.empty() ? record.files : record.failed_files) {
        if (file_version(root / file.path) != file.version) changed.push_back(file);
    }
    return changed;
}

Reloaded detail::AssetLibrary::reload() {
    std::vector<std::pair<Key, std::vector<FileStamp>>> stale;
    for (const auto& [key, record] : records_) {
        if (auto changed = changes_in(record); !changed.empty()) stale.emplace_back(key, std::move(changed));
    }
    if (stale.empty()) return {};

    Reloaded result;
    // The changed file may name one that is new.
    if (catalog) result.problems.check(scan());
    // What failed before may have been waiting for this change.
    for (const auto& [key, record] : records_) {
        if (!record.failed_files.empty() && changes_in(record).empty()) stale.push_back({key, {}});
    }

    std::set<std::string> replaced;
    std::set<std::string> broken;
    for (const auto& [key, changed] : stale) {
        Record& record = records_.at(key);
        Batch batch;
        if (const Result<> read = stage_from(key, record.path, batch); !read) {
            if (!changed.empty()) result.problems.add(read.error());
            if (!batch.failed_files.empty()) record.failed_files = std::move(batch.failed_files);
            broken.insert(record.path);
            continue;
        }
        const std::vector<FileStamp>& files = batch.assets.back().files;
        if (same_content(files, record.files)) {
            record = {record.path, files};
            continue;
        }
        for (const FileStamp& file : files) {
            if (std::ranges::contains(record.files, file.content, &FileStamp::content)) continue;
            replaced.insert(file.path);
            result.data_changed = result.data_changed || !file.is_image;
        }
        result.problems.check(install(std::move(batch)));
    }

    // A spec can be good JSON, and so a new document, but a bad sprite.
    std::ranges::set_difference(replaced, broken, std::back_inserter(result.files));
    result.data_changed = result.data_changed && !result.files.empty();
    forget_unused_images();
    return result;
}

void detail::AssetLibrary::release(std::string_view name) {
    remove_entries(assets_.images_, "image", name);
    remove_entries(assets_.sprites_, "sprite", name);
    remove_entries(assets_.characters_, "character", name);
    remove_entries(assets_.maps_, "map", name);
    remove_entries(assets_.fonts_, "font", name);
    for (const Kind kind : {Kind::image, Kind::sheet, Kind::character, Kind::map, Kind::font, Kind::bytes}) {
        records_.erase({kind, std::string(name)});
    }
    forget_unused_images();
}

std::uint64_t detail::AssetLibrary::content_hash() const {
    std::set<std::uint64_t> contents;
    for (const auto& [key, record] : records_) {
        for (const FileStamp& file : record.files) contents.insert(file.content);
    }
    Hasher hasher;
    for (const std::uint64_t content : contents) hasher.add(content);
    return hasher.digest();
}

}  // namespace tw
