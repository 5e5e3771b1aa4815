#pragma once

// Files that let editors complete and check a game's data, made from its field descriptions.

#include <tickwork/core/error.hpp>
#include <tickwork/core/value.hpp>

#include <filesystem>

namespace tw {

class Context;
class Game;

/// An object of JSON Schemas (draft 7), by the kind of spec that each is for: "game", "recipe" and so on.
[[nodiscard]] Value json_schemas(Context& context);

/// What Tiled's Custom Types Editor imports: a class for each component and each recipe, and their enums.
[[nodiscard]] Value tiled_types(Context& context);

/// Writes `KIND.schema.json` for each kind of spec, and `propertytypes.json`, into `folder`, which is made if
/// need be. It starts the game, and works even if some of its files have mistakes.
[[nodiscard]] Result<> write_schemas(Game& game, const std::filesystem::path& folder);

}  // namespace tw
