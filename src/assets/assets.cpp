#include <tickwork/assets/assets.hpp>

#include "font_reader.hpp"
#include "library.hpp"
#include "tiled/map_reader.hpp"

namespace tw {
namespace {

Result<> check_sheet(const SpriteSheet& sheet) {
    if (!sheet.image || sheet.frames.empty() || sheet.animations.empty()) {
        return fail(ErrorCode::invalid_argument, "a sprite needs an image, a frame and an animation");
    }
    const Recti whole{0, 0, sheet.image->width(), sheet.image->height()};
    for (const SpriteFrame& frame : sheet.frames) {
        const Rect source = frame.source.as<double>();
        if (source.empty() || whole.as<double>().intersection(source) != source) {
            return fail(ErrorCode::invalid_argument, "a sprite's frame is empty or outside its image");
        }
    }
    for (const SpriteAnimation& animation : sheet.animations) {
        if (std::ranges::max(animation.frames()) >= sheet.frames.size()) {
            return fail(ErrorCode::invalid_argument, "the animation '{}' shows a frame that the sprite lacks",
                        animation.name());
        }
    }
    return {};
}

}  // namespace

std::string Document::locate(std::string_view written) const {
    return detail::path_beside(path, written);
}

std::string Document::place(const Value& part) const {
    return part.line > 0 ? std::format("{}:{}", file, part.line) : file;
}

Assets::Assets(std::filesystem::path root)
    : library_(std::make_unique<detail::AssetLibrary>(*this, std::move(root))) {
    const auto resolve_with = [this](std::string_view kind, auto load) {
        vocabulary_.set_resolver(kind, [this, load](std::string_view text) -> Result<Name> {
            TW_TRY((this->*load)(text));
            return Name(text);
        });
    };
    resolve_with("image", &Assets::load_image);
    resolve_with("sprite", &Assets::load_sprite);
    resolve_with("character", &Assets::load_character);
    resolve_with("map", &Assets::load_map);
    resolve_with("font", &Assets::load_font);
}

Assets::~Assets() = default;

const std::filesystem::path& Assets::root() const {
    return library_->root;
}

Result<> Assets::scan() {
    return library_->scan();
}

Result<> Assets::load_all() {
    if (!library_->catalog) return {};
    const detail::Catalog& catalog = *library_->catalog;
    Problems problems;
    for (const std::string& name : catalog.names("sprite")) problems.check(load_sprite(name));
    for (const std::string& name : catalog.names(detail::aseprite_kind)) {
        const auto paths = catalog.paths(detail::aseprite_kind, name);
        for (const std::string& path : paths) problems.check(load_sprite(paths.size() == 1 ? name : path));
    }
    for (const std::string& name : catalog.names("character")) problems.check(load_character(name));
    for (const std::string& name : catalog.names("font")) problems.check(load_font(name));
    for (const std::string& path : catalog.map_files()) {
        if (detail::has_suffix(path, ".world")) {
            problems.check(load_map_world(path));
        } else {
            problems.check(load_map(path));
        }
    }
    return problems.result();
}

std::span<const std::string> Assets::map_files() const {
    return library_->catalog ? library_->catalog->map_files() : std::span<const std::string>();
}

void Assets::add_kind(std::string_view kind) {
    if (!std::ranges::contains(library_->kinds, kind)) library_->kinds.emplace_back(kind);
}

std::span<const std::string> Assets::kinds() const {
    return library_->kinds;
}

const Registry<Assets::Shared<Document>>& Assets::documents(std::string_view kind) const {
    auto& documents = library_->documents;
    const auto found = documents.find(kind);
    // Making it now lets a caller keep the reference and see later specs.
    return (found != documents.end() ? found : documents.emplace(kind, std::string(kind)).first)->second;
}

const Document* Assets::find_document(std::string_view kind, Name name) const {
    const auto found = library_->documents.find(kind);
    return found == library_->documents.end() ? nullptr : pointer_in(found->second, name);
}

Result<Assets::Shared<Document>> Assets::load_document(std::string_view kind, std::string_view name) {
    if (!find_document(kind, name)) {
        TW_TRY(library_->load({detail::AssetLibrary::Kind::document, std::string(name), std::string(kind)}));
    }
    return *documents(kind).find(name);
}

Result<> Assets::add_document(std::string_view kind, std::string_view name, Value value) {
    if (!value.object())
        return fail(ErrorCode::invalid_argument, "a spec must be an object, not {}", value.summary());
    Document document{std::string(kind), std::string(name), std::format("the {} '{}'", kind, name), "",
                      std::move(value)};
    return library_->install(detail::AssetLibrary::Staged{
        .key = {detail::AssetLibrary::Kind::document, std::string(name), std::string(kind)},
        .document = std::make_shared<const Document>(std::move(document))});
}

Result<Assets::Shared<Image>> Assets::load_image(std::string_view path) {
    if (!find_image(path)) TW_TRY(library_->load({detail::AssetLibrary::Kind::image, std::string(path)}));
    return *images_.find(path);
}

Result<SpriteClip> Assets::load_sprite(std::string_view reference) {
    if (!find_sprite(reference)) {
        detail::AssetLibrary::Batch batch;
        TW_TRY(library_->stage_sprite(reference, batch));
        TW_TRY(library_->install(std::move(batch)));
    }
    return *find_sprite(reference);
}

Result<Assets::Shared<Character>> Assets::load_character(std::string_view name) {
    if (!find_character(name))
        TW_TRY(library_->load({detail::AssetLibrary::Kind::character, std::string(name)}));
    return *characters_.find(name);
}

Result<Assets::Shared<Map>> Assets::load_map(std::string_view name) {
    if (!find_map(name)) TW_TRY(library_->load({detail::AssetLibrary::Kind::map, std::string(name)}));
    return *maps_.find(name);
}

Result<MapWorld> Assets::load_map_world(std::string_view path) {
    detail::Sources sources = library_->sources();
    TW_LET(world, detail::read_map_world(sources, detail::clean_path(path)));

    Problems problems;
    detail::AssetLibrary::Batch batch;
    std::unordered_set<std::string_view> seen;
    for (const MapWorld::Entry& entry : world.maps) {
        if (find_map(entry.name) || !seen.insert(entry.name).second) continue;
        if (auto staged = library_->stage({detail::AssetLibrary::Kind::map, entry.name}, batch); !staged) {
            problems.add(std::move(staged.error()).at("{}", sources.shown(path)));
        }
    }
    TW_TRY(problems.result());
    TW_TRY(library_->install(std::move(batch)));
    for (MapWorld::Entry& entry : world.maps) entry.map = *maps_.find(entry.name);
    return std::move(world);
}

Result<Assets::Shared<Font>> Assets::load_font(std::string_view name) {
    if (!find_font(name)) {
        const bool built_in = name == detail::standard_font_name && !find_document("font", name);
        TW_TRY(built_in ? add_font(name, Font::standard())
                        : library_->load({detail::AssetLibrary::Kind::font, std::string(name)}));
    }
    return *fonts_.find(name);
}

Result<std::string> Assets::load_bytes(std::string_view path) {
    const std::string clean = detail::clean_path(path);
    detail::Sources sources = library_->sources();
    TW_LET(bytes, sources.bytes(clean));
    TW_TRY(library_->install(detail::AssetLibrary::Staged{
        {detail::AssetLibrary::Kind::bytes, std::string(path)}, clean, sources.stamps()}));
    return std::move(bytes);
}

Result<> Assets::add_image(std::string_view name, Shared<Image> image) {
    if (!image || image->pixels().empty())
        return fail(ErrorCode::invalid_argument, "the image '{}' is empty", name);
    TW_TRY(add_sprite(name, SpriteSheet::of(image)));
    return library_->install(detail::AssetLibrary::Staged{
        .key = {detail::AssetLibrary::Kind::image, std::string(name)}, .image = std::move(image)});
}

Result<> Assets::add_sprite(std::string_view name, SpriteSheet sheet) {
    TW_TRY(check_sheet(sheet));
    return library_->install(
        detail::AssetLibrary::Staged{.key = {detail::AssetLibrary::Kind::sheet, std::string(name)},
                                     .sheet = std::make_shared<const SpriteSheet>(std::move(sheet))});
}

Result<> Assets::add_character(std::string_view name, Character character) {
    return library_->install(
        detail::AssetLibrary::Staged{.key = {detail::AssetLibrary::Kind::character, std::string(name)},
                                     .character = std::make_shared<const Character>(std::move(character))});
}

Result<> Assets::add_map(std::string_view name, Shared<Map> map) {
    if (!map) return fail(ErrorCode::invalid_argument, "the map '{}' is null", name);
    return library_->install(detail::AssetLibrary::Staged{
        .key = {detail::AssetLibrary::Kind::map, std::string(name)}, .map = std::move(map)});
}

Result<> Assets::add_font(std::string_view name, const Font& font) {
    return library_->install(
        detail::AssetLibrary::Staged{.key = {detail::AssetLibrary::Kind::font, std::string(name)},
                                     .font = std::make_shared<const Font>(font)});
}

void Assets::release(std::string_view name) {
    // The name may be a view of a registry that is about to go.
    library_->release(std::string(name));
}

Reloaded Assets::reload() {
    Reloaded result = library_->reload();
    if (!result.files.empty()) ++generation_;
    return result;
}

std::uint64_t Assets::content_hash() const {
    return library_->content_hash();
}

}  // namespace tw
