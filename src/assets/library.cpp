// Finding, reading and installing one asset.
#include "library.hpp"

#include "font_reader.hpp"
#include "spec_readers.hpp"
#include "tiled/map_reader.hpp"

namespace tw {
namespace {

using detail::has_suffix;

constexpr char tag_separator = ':';

bool is_image_file(std::string_view path) {
    return std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".gif"},
                               [&](std::string_view suffix) { return has_suffix(path, suffix); });
}

Error unknown_animation(std::string_view name, const SpriteSheet& sheet, std::string_view tag) {
    std::vector<std::string> names;
    for (const SpriteAnimation& animation : sheet.animations) {
        if (!animation.name().empty())
            names.push_back(std::format("{}{}{}", name, tag_separator, animation.name()));
    }
    if (names.empty()) {
        return make_error(ErrorCode::not_found, "the sprite '{}' has no named animations, so no '{}'", name,
                          tag);
    }
    return unknown_name("animation", std::format("{}{}{}", name, tag_separator, tag), names);
}

}  // namespace

detail::AssetLibrary::AssetLibrary(Assets& assets, std::filesystem::path folder)
    : root(std::move(folder)),
      kinds{"game", "sprite", "character", "recipe", "controls", "sound", "emitter", "mesh", "font"},
      assets_(assets) {}

Result<> detail::AssetLibrary::load(const Key& key) {
    Batch batch;
    TW_TRY(stage(key, batch));
    return install(std::move(batch));
}

Result<std::string> detail::AssetLibrary::only_path(std::string_view kind, std::string_view name) {
    const auto paths = catalog ? catalog->paths(kind, name) : std::span<const std::string>();
    if (paths.size() <= 1) return paths.empty() ? "" : paths.front();
    return fail(make_error(ErrorCode::bad_data, "the {} '{}' is also defined by '{}'; rename one of them",
                           kind, name, sources().shown(paths[0]))
                    .at("{}", sources().shown(paths[1])));
}

Result<std::string> detail::AssetLibrary::locate_spec(std::string_view kind, std::string_view name) {
    if (has_suffix(name, ".json")) return detail::clean_path(name);
    TW_LET(listed, only_path(kind, name));
    if (!listed.empty()) return listed;
    std::string path = detail::clean_path(detail::spec_file_name(kind, name));
    if (sources().exists(path) || kind == "game") return path;

    std::vector<std::string> names = catalog ? catalog->names(kind) : std::vector<std::string>();
    const auto add = [&](std::span<const std::string> more) {
        for (const std::string& each : more) {
            if (!std::ranges::contains(names, each)) names.push_back(each);
        }
    };
    add(assets_.documents(kind).names());
    if (kind == "character") add(assets_.characters().names());
    if (kind == "sprite" && catalog) add(catalog->names(detail::aseprite_kind));
    if (!names.empty()) return fail(unknown_name(kind, name, names));
    return fail(ErrorCode::not_found, "unknown {} '{}': there is no file '{}'", kind, name,
                sources().shown(path));
}

Result<std::string> detail::AssetLibrary::locate_sheet(std::string_view name) {
    std::string path = detail::clean_path(name);
    if (is_image_file(path) || detail::is_raw_aseprite(path)) return path;
    auto spec = locate_spec("sprite", name);
    if (spec || spec.error().code() != ErrorCode::not_found) return spec;

    TW_LET(exported, only_path(detail::aseprite_kind, name));
    if (!exported.empty()) return exported;
    for (const std::string_view suffix : {".json", ".aseprite", ".ase"}) {
        if (std::string file = std::string(path).append(suffix); sources().exists(file)) return file;
    }
    if (sources().exists(path + ".png"))
        return fail(ErrorCode::not_found, "unknown sprite '{0}'; did you mean '{0}.png'?", name);
    // Reading a file of another format gives the error that names it.
    std::error_code ignored;
    return std::filesystem::is_regular_file(root / path, ignored) ? path : spec;
}

Result<std::string> detail::AssetLibrary::locate_font(std::string_view name) {
    // A spec that was made in code has no file.
    if (const Document* const document = assets_.find_document("font", name)) return document->path;
    return name.contains('.') ? detail::clean_path(name) : locate_spec("font", name);
}

Result<std::string> detail::AssetLibrary::locate(const Key& key) {
    if (key.name.empty()) return fail(ErrorCode::invalid_argument, "an asset's name cannot be empty");
    if (key.kind == Kind::document) return locate_spec(key.spec_kind, key.name);
    if (key.kind == Kind::font) return locate_font(key.name);
    if (key.kind == Kind::sheet || key.kind == Kind::character) {
        // A spec that was made in code has no file.
        const Document* const document =
            assets_.find_document(key.kind == Kind::sheet ? "sprite" : "character", key.name);
        if (document && document->path.empty()) return "";
        return key.kind == Kind::sheet ? locate_sheet(key.name) : locate_spec("character", key.name);
    }

    std::string path = detail::clean_path(key.name);
    if (key.kind == Kind::map && catalog) {
        TW_LET(listed, only_path(detail::map_kind, key.name));
        if (!listed.empty()) return listed;
        if (!path.contains('.')) return fail(unknown_name("map", key.name, catalog->names(detail::map_kind)));
    }
    return path;
}

Result<> detail::AssetLibrary::stage(const Key& key, Batch& batch) {
    TW_LET(path, locate(key));
    if (key.kind == Kind::map) {
        // Under a second name it is still the same map.
        for (auto other = records_.lower_bound({Kind::map}); other != records_.end(); ++other) {
            if (other->first.kind != Kind::map || other->second.path != path) continue;
            batch.assets.push_back(
                {key, path, other->second.files, {}, {}, {}, {}, *assets_.maps_.find(other->first.name)});
            return {};
        }
    }
    return stage_from(key, path, batch);
}

Result<> detail::AssetLibrary::stage_from(const Key& key, const std::string& path, Batch& batch) {
    Staged asset{key, path};
    detail::Sources files = sources();
    Result<> result = read(asset, files, batch);
    if (result) {
        asset.files = files.stamps();
        batch.assets.push_back(std::move(asset));
    } else {
        std::ranges::copy(files.stamps(), std::back_inserter(batch.failed_files));
        forget_unused_images();
    }
    return result;
}

Result<> detail::AssetLibrary::read(Staged& asset, detail::Sources& files, Batch& batch) {
    const Key& key = asset.key;
    if (key.kind == Kind::document) {
        TW_LET(value, detail::read_spec(files, asset.path));
        asset.document = std::make_shared<const Document>(key.spec_kind, key.name, files.shown(asset.path),
                                                          asset.path, std::move(value));
    } else if (key.kind == Kind::image) {
        TW_LET(image, files.image(asset.path));
        asset.image = std::move(image);
    } else if (key.kind == Kind::map) {
        TW_LET(map, detail::read_map(files, asset.path));
        asset.map = std::make_shared<const Map>(std::move(map));
    } else if (key.kind == Kind::bytes) {
        TW_TRY(files.bytes(asset.path));
    } else if (key.kind == Kind::sheet && !asset.path.empty() && !has_suffix(asset.path, ".json")) {
        TW_LET(image, files.image(asset.path));
        asset.sheet = std::make_shared<const SpriteSheet>(SpriteSheet::of(std::move(image)));
    } else if (key.kind == Kind::font && !asset.path.empty() && !has_suffix(asset.path, ".json")) {
        TW_LET(font, detail::read_font_file(files, asset.path));
        asset.font = std::make_shared<const Font>(std::move(font));
    } else {
        return read_spec_asset(asset, files, batch);
    }
    return {};
}

Result<> detail::AssetLibrary::read_spec_asset(Staged& asset, detail::Sources& files, Batch& batch) {
    Problems problems;
    const bool is_sheet = asset.key.kind == Kind::sheet;
    const bool is_font = asset.key.kind == Kind::font;
    detail::ParsedFile file{.path = asset.path, .problems = &problems};
    if (asset.path.empty()) {
        const std::string_view other_kind = is_font ? "font" : "character";
        const Document& document = *assets_.find_document(is_sheet ? "sprite" : other_kind, asset.key.name);
        file.shown = document.file;
        file.root = document.value;
    } else {
        TW_LET(value, detail::read_spec(files, asset.path));
        file.shown = files.shown(asset.path);
        file.root = std::move(value);
    }

    const detail::Node node(file);
    if (is_sheet) {
        asset.sheet = std::make_shared<const SpriteSheet>(detail::read_sprite(node, files));
        return problems.result();
    }
    if (is_font) {
        asset.font = std::make_shared<const Font>(detail::read_font(node, files));
        return problems.result();
    }
    const auto known = assets_.vocabulary_.flags("state");
    batch.state_flags.assign(known.begin(), known.end());
    detail::read_declared_flags(node, batch.state_flags);
    const auto find_sprite = [&](std::string_view reference) { return stage_sprite(reference, batch); };
    asset.character =
        std::make_shared<const Character>(detail::read_character(node, batch.state_flags, find_sprite));
    return problems.result();
}

Result<> detail::AssetLibrary::stage_sprite(std::string_view reference, Batch& batch) {
    if (assets_.find_sprite(reference)) return {};
    const std::size_t separator = reference.find(tag_separator);
    const Key key{Kind::sheet, std::string(reference.substr(0, separator))};

    const SpriteSheet* sheet = nullptr;
    if (const SpriteClip* loaded = assets_.find_sprite(key.name)) {
        sheet = loaded->sheet.get();
    } else {
        if (!std::ranges::contains(batch.assets, key, &Staged::key)) TW_TRY(stage(key, batch));
        sheet = std::ranges::find(batch.assets, key, &Staged::key)->sheet.get();
    }
    if (separator == std::string_view::npos) return {};
    const std::string_view tag = reference.substr(separator + 1);
    if (tag.empty() || !sheet->find_animation(tag)) return fail(unknown_animation(key.name, *sheet, tag));
    return {};
}

Result<> detail::AssetLibrary::install(Batch batch) {
    for (const std::string& flag : batch.state_flags) TW_TRY(assets_.vocabulary_.add_flag("state", flag));
    for (Staged& asset : batch.assets) TW_TRY(install(std::move(asset)));
    return {};
}

Result<> detail::AssetLibrary::install(Staged asset) {
    const std::string& name = asset.key.name;
    TW_TRY(assets_.vocabulary_.intern(name));
    if (asset.document) {
        TW_TRY(documents.try_emplace(asset.key.spec_kind, asset.key.spec_kind)
                   .first->second.set(name, asset.document));
    }
    if (asset.image) TW_TRY(assets_.images_.set(name, asset.image));
    if (asset.sheet) TW_TRY(install_sheet(name, asset.sheet));
    if (asset.character) TW_TRY(assets_.characters_.set(name, asset.character));
    if (asset.map) TW_TRY(assets_.maps_.set(name, asset.map));
    if (asset.font) TW_TRY(assets_.fonts_.set(name, asset.font));
    // What code puts in place of a file's asset lasts until that file is next saved.
    if (asset.path.empty() && records_.contains(asset.key)) return {};
    records_[asset.key] = {std::move(asset.path), std::move(asset.files)};
    return {};
}

Result<> detail::AssetLibrary::install_sheet(const std::string& name, const Shared<SpriteSheet>& sheet) {
    TW_TRY(assets_.sprites_.set(name, SpriteClip::of(sheet, sheet->animations.front())));
    for (const SpriteAnimation& animation : sheet->animations) {
        if (animation.name().empty()) continue;
        const std::string reference = name + tag_separator + animation.name();
        // Aseprite lets tags share a name; the first keeps it.
        const SpriteClip* const earlier = assets_.find_sprite(reference);
        if (earlier && earlier->sheet == sheet) continue;
        TW_TRY(assets_.vocabulary_.intern(reference));
        TW_TRY(assets_.sprites_.set(reference, SpriteClip::of(sheet, animation)));
    }
    return {};
}

void detail::AssetLibrary::forget_unused_images() {
    std::erase_if(image_cache_, [](const auto& entry) { return entry.second.expired(); });
}

}  // namespace tw
