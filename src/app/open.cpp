#include <tickwork/app/app.hpp>

#include "map_flight.hpp"

namespace tw {

Result<std::unique_ptr<Game>> open_game(const std::filesystem::path& path) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (failure)
        return fail(
            make_error(ErrorCode::not_found, "cannot open: {}", failure.message()).at("{}", path.string()));
    if (is_directory(status) || path.filename() == "game.json")
        return GameSettings::read(path).and_then(make_game);
    return detail::open_map_flight(path);
}

}  // namespace tw
