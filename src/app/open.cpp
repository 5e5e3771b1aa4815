#include <tickwork/app/app.hpp>

#include "map_flight.hpp"
#include "preview.hpp"

namespace tw {

Result<std::unique_ptr<Game>> open_game(const std::filesystem::path& path, Problems* problems) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (failure)
        return fail(
            make_error(ErrorCode::not_found, "cannot open: {}", failure.message()).at("{}", path.string()));
    if (is_directory(status) || path.filename() == "game.json") {
        if (problems && exists(is_directory(status) ? path / "game.json" : path, failure)) {
            return make_game(GameSettings::read_leniently(path, *problems));
        }
        return GameSettings::read(path).and_then(make_game);
    }
    if (detail::is_previewed(path)) return detail::open_preview(path);
    if (const std::string kind = path.stem().extension().string();
        path.extension() == ".json" && !kind.empty() &&
        std::ranges::contains(Assets().kinds(), kind.substr(1))) {
        return fail(
            make_error(ErrorCode::invalid_argument, "this is one part of a game; name the game's folder")
                .at("{}", path.string()));
    }
    return detail::open_map_flight(path);
}

}  // namespace tw
