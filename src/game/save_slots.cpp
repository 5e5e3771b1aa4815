#include <tickwork/assets/file.hpp>

#include <cstdlib>

#include "parts.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// Whether every system allows this byte in a file's name.
bool fits_file_name(char character) {
    return static_cast<unsigned char>(character) >= ' ' &&
           !std::string_view(R"(/\:*?"<>|)").contains(character);
}

Result<fs::path> user_data_folder() {
    struct Place {
        const char* variable;
        const char* below;
    };
    constexpr std::array places{Place{"XDG_DATA_HOME", "tickwork"}, Place{"APPDATA", "tickwork"},
                                Place{"HOME", ".local/share/tickwork"}};
    for (const auto [variable, below] : places) {
        const char* const value =
            std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets any
        if (value != nullptr && fs::path(value).is_absolute()) return fs::path(value) / below;
    }
    return fail(ErrorCode::not_found, "there is no data folder: neither XDG_DATA_HOME nor HOME is set");
}

Result<> check_slot(std::string_view slot) {
    constexpr std::size_t max_slot = detail::FileRequest::max_slot;
    if (!slot.empty() && slot.size() <= max_slot && std::ranges::all_of(slot, fits_file_name)) return {};
    return fail(ErrorCode::invalid_argument, "a save's slot is a plain name of 1 to {} bytes, not '{}'",
                max_slot, slot);
}

Result<fs::path> slot_path(const Game& game, std::string_view slot) {
    TW_TRY(check_slot(slot));
    TW_LET(folder, game.data_folder());
    return folder / std::format("{}.save", slot);
}

/// Reads a slot and hands its bytes to `use`, whose failure is placed in the file.
Result<> read_slot(const Game& game, std::string_view slot, FunctionRef<Result<>(std::string&)> use) {
    TW_LET(path, slot_path(game, slot));
    TW_LET(bytes, read_file(path));
    return use(bytes).transform_error([&](Error error) { return std::move(error).at("{}", path.string()); });
}

}  // namespace

namespace detail {

void GameParts::request_file(bool is_load, std::string_view slot) {
    FileRequest request{.load = is_load};
    if (game.check(check_slot(slot)) && request.slot.assign(slot)) file_request = request;
}

void GameParts::serve_file_request() {
    if (!file_request) return;
    const FileRequest request = *std::exchange(file_request, std::nullopt);
    Replay::FileEvent event;
    Result<> outcome;
    if (request.load) {
        outcome = read_slot(game, request.slot.view(), [&](std::string& bytes) {
            return load(bytes).transform([&] { event.loaded = std::move(bytes); });
        });
        event.topic = outcome ? topics::loaded : topics::load_failed;
    } else {
        outcome = game.save(request.slot.view());
        event.topic = outcome ? topics::saved : topics::save_failed;
    }
    if (!outcome) context->log.write(LogLevel::warning, "{}", outcome.error().text());
    conclude(std::move(event));
}

void GameParts::conclude(Replay::FileEvent event) {
    if (event.topic) game.check(world().post({.topic = event.topic}));
    event.tick = static_cast<std::uint32_t>(status.ticks);
    journal.add_file(std::move(event));
}

}  // namespace detail

Result<fs::path> Game::data_folder() const {
    if (!settings().data_folder.empty()) return settings().data_folder;
    TW_LET(root, user_data_folder());
    std::string name = settings().title;
    std::ranges::replace_if(name, std::not_fn(fits_file_name), '_');
    if (name.starts_with('.')) name.front() = '_';
    return root / name;
}

Result<> Game::save(std::string_view slot) const {
    TW_LET(path, slot_path(*this, slot));
    TW_LET(bytes, save_bytes());
    std::error_code failure;
    fs::create_directories(path.parent_path(), failure);
    if (failure) {
        return fail(make_error(ErrorCode::io, "cannot make the folder: {}", failure.message())
                        .at("{}", path.parent_path().string()));
    }
    return write_file(path, bytes);
}

Result<> Game::load(std::string_view slot) {
    return read_slot(*this, slot, [this](const std::string& bytes) { return load_bytes(bytes); });
}

bool Game::has_save(std::string_view slot) const {
    const Result<fs::path> path = slot_path(*this, slot);
    std::error_code ignored;
    return path && fs::is_regular_file(*path, ignored);
}

void Game::save_later(std::string_view slot) {
    parts_->request_file(false, slot);
}

void Game::load_later(std::string_view slot) {
    parts_->request_file(true, slot);
}

}  // namespace tw
