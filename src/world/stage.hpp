#pragma once

#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/render/map_drawing.hpp>
#include <tickwork/world/world.hpp>

#include "placements.hpp"

namespace tw::detail {

/// A world's map: its edited tiles, and which of its objects are waiting, alive or gone for good.
class Stage {
public:
    explicit Stage(World& world) : world_(world) {}

    [[nodiscard]] Result<> load(std::shared_ptr<const Map> map);
    /// Goes on with a new version of the map or of the recipes. It is defined in refresh.cpp.
    [[nodiscard]] Result<> refresh(std::shared_ptr<const Map> map);

    [[nodiscard]] const Map* map() const { return map_.get(); }
    [[nodiscard]] const StagePlan& plan() const { return plan_; }
    [[nodiscard]] const MapPainter& painter() const { return *painter_; }
    [[nodiscard]] TileEdits& edits() { return edits_; }
    /// By index in `Map::objects`: the object is an entity, so the map does not draw it.
    [[nodiscard]] bool is_placed(std::uint32_t object_index) const { return placed_[object_index]; }
    [[nodiscard]] Entity entity_of(std::uint32_t object_id) const;

    /// Spawns every waiting object that is not left to streaming.
    [[nodiscard]] Result<> spawn_waiting();
    void stream_around(std::span<const Rect> areas);
    /// Marks the entity's object as gone, so that it never spawns again.
    void forget(Entity entity);
    [[nodiscard]] Result<> set_tile(std::uint32_t layer, Vec2i place, Cell cell);

    void hash(Hasher& hasher) const;
    [[nodiscard]] Value save() const;
    /// Takes the edits and the gone objects from `saved`, and the living ones from the world's entities.
    void restore(const Value& saved);

private:
    struct Fate {
        Entity entity;
        bool gone = false;

        [[nodiscard]] bool waiting() const { return !entity && !gone; }
    };

    void adopt(std::shared_ptr<const Map> map, StagePlan plan);
    [[nodiscard]] std::optional<std::uint32_t> index_of(std::uint32_t object_id) const;
    [[nodiscard]] Vec2 home(std::uint32_t index) const { return plan_.placements[index].object->center(); }
    [[nodiscard]] Result<> spawn(std::uint32_t index);
    void connect(std::uint32_t index);
    [[nodiscard]] Result<> restore_edit(const Value& edit);

    World& world_;
    std::shared_ptr<const Map> map_;
    std::optional<MapPainter> painter_;
    StagePlan plan_;
    TileEdits edits_;
    /// One for each placement.
    Array<Fate> fates_;
    std::vector<bool> placed_;
    /// Indices of placements, by their object's id and by their centre's x.
    std::vector<std::uint32_t> by_id_;
    std::vector<std::uint32_t> by_x_;
    /// How far any placement reaches from its centre.
    double reach_ = 0;
};

}  // namespace tw::detail
