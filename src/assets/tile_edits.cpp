#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/core/hasher.hpp>

#include <limits>
#include <tuple>

namespace tw {
namespace {

/// The first edit at or after a place.
TileEdit* seek(std::span<TileEdit> edits, std::uint32_t layer, Vec2i place) {
    const auto key = [](const TileEdit& edit) { return std::tuple(edit.layer, edit.place.y, edit.place.x); };
    return std::to_address(std::ranges::lower_bound(edits, key({layer, place}), {}, key));
}

std::uint64_t hash_of(const TileEdit& edit) {
    static_assert(std::has_unique_object_representations_v<TileEdit>);
    return hash_bytes(std::as_bytes(std::span(&edit, 1)));
}

Result<> check(const Map& map, std::uint32_t layer, Vec2i place, Cell cell) {
    if (layer >= map.layers.size() || map.layers[layer].kind != LayerKind::tiles) {
        return fail(ErrorCode::invalid_argument, "layer {} of the map is not a tile layer", layer);
    }
    if (!map.cells.contains(place)) {
        return fail(ErrorCode::invalid_argument,
                    "cell ({}, {}) is outside the map, which is ({}, {}) to ({}, {})", place.x, place.y,
                    map.cells.x, map.cells.y, map.cells.right() - 1, map.cells.bottom() - 1);
    }
    if (!cell.empty() && map.tile(cell) == nullptr) {
        return fail(ErrorCode::invalid_argument, "the map has no tile with the gid {}", cell.gid());
    }
    return {};
}

}  // namespace

TileEdits::TileEdits(State& state, std::uint32_t capacity)
    : edits_(state.array<TileEdit>("tile edits", capacity, "limits.tile_edits")),
      fingerprint_(&state.value<std::uint64_t>("tile edits' fingerprint")) {}

Result<> TileEdits::set(const Map& map, std::uint32_t layer, Vec2i place, Cell cell) {
    TW_TRY(check(map, layer, place, cell));
    if (fingerprint_ == nullptr) return fail(ErrorCode::invalid_state, "there is no room for tile edits");

    const TileEdit edit{layer, place, cell.empty() ? Cell{} : cell};
    const bool original = edit.cell == map.layers[layer].cells.at(place);
    TileEdit* const slot = seek(edits_.span(), layer, place);
    if (slot != edits_.end() && slot->layer == layer && slot->place == place) {
        *fingerprint_ ^= hash_of(*slot);
        if (original) {
            std::copy(slot + 1, edits_.end(), slot);
            edits_.pop_back();
        }
    } else if (!original) {
        if (edits_.full()) return fail(edits_.full_error());
        edits_.push_back({});
        std::copy_backward(slot, edits_.end() - 1, edits_.end());
    }
    if (!original) {
        *slot = edit;
        *fingerprint_ ^= hash_of(edit);
    }
    return {};
}

void TileEdits::clear() {
    if (empty()) return;
    edits_.clear();
    *fingerprint_ = 0;
}

std::span<const TileEdit> TileEdits::all() const {
    return empty() ? std::span<const TileEdit>() : edits_.span();
}

std::span<const TileEdit> TileEdits::in_rows(std::uint32_t layer, int top, int bottom) const {
    if (empty() || bottom <= top) return {};
    constexpr int leftmost = std::numeric_limits<int>::min();
    return {seek(edits_.span(), layer, {leftmost, top}), seek(edits_.span(), layer, {leftmost, bottom})};
}

void TileEdits::hash(Hasher& hasher) const {
    hasher.add(fingerprint());
}

const TileEdit* TileEdits::find(std::uint32_t layer, Vec2i place) const {
    const TileEdit* const slot = seek(edits_.span(), layer, place);
    return slot != edits_.end() && slot->layer == layer && slot->place == place ? slot : nullptr;
}

}  // namespace tw
