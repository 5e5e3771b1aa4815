#pragma once

#include <tickwork/assets/map.hpp>
#include <tickwork/core/state.hpp>

#include <cstdint>
#include <span>

namespace tw {

class Hasher;

struct TileEdit {
    std::uint32_t layer = 0;  ///< An index in `Map::layers`.
    Vec2i place;
    Cell cell;
};

/// The cells that a game has changed in an immutable map. They live in a `State`, so they rewind with it.
/// This is a view: copies share the edits.
class TileEdits {
public:
    /// Holds nothing and has no room, so it reads the map as it is.
    TileEdits() = default;
    TileEdits(State& state, std::uint32_t capacity);

    [[nodiscard]] bool empty() const { return fingerprint_ == nullptr || edits_.empty(); }

    /// The cell as edited. `layer` must be one of the map's.
    [[nodiscard]] Cell get(const Map& map, std::uint32_t layer, Vec2i place) const {
        if (!empty()) [[unlikely]] {
            if (const TileEdit* edit = find(layer, place)) return edit->cell;
        }
        return map.layers[layer].cells.at(place);
    }

    /// Changes a cell within `map.cells`. Putting the map's own cell back frees the edit's room.
    [[nodiscard]] Result<> set(const Map& map, std::uint32_t layer, Vec2i place, Cell cell);
    void clear();

    /// Every edit, ordered by layer, row and column.
    [[nodiscard]] std::span<const TileEdit> all() const;
    /// The edits in the rows from `top` up to `bottom` of a layer.
    [[nodiscard]] std::span<const TileEdit> in_rows(std::uint32_t layer, int top, int bottom) const;

    /// Equal for equal sets of edits, and zero for none, so that a cache can tell when it is stale.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_ ? *fingerprint_ : 0; }
    void hash(Hasher& hasher) const;

private:
    [[nodiscard]] const TileEdit* find(std::uint32_t layer, Vec2i place) const;

    Array<TileEdit> edits_;
    std::uint64_t* fingerprint_ = nullptr;
};

}  // namespace tw
