#include <tickwork/core/hasher.hpp>

#include <cstring>
#include <numeric>

#include "world_parts.hpp"

namespace tw {
namespace detail {

Result<> Stage::load(std::shared_ptr<const Map> map) {
    TW_LET(plan, plan_stage(*map, world_.context()));
    edits_ = TileEdits(world_.state(), WorldParts::of(world_).limit("tile_edits", 1));
    fates_ = world_.state().array<Fate>("map objects", static_cast<std::uint32_t>(plan.placements.size()));
    adopt(std::move(map), std::move(plan));
    return {};
}

void Stage::adopt(std::shared_ptr<const Map> map, StagePlan plan) {
    map_ = std::move(map);
    painter_.emplace(map_);
    plan_ = std::move(plan);

    const auto count = static_cast<std::uint32_t>(plan_.placements.size());
    fates_.resize(count);
    world_.physics().set_scenery(map_.get(), &edits_);

    placed_.assign(map_->objects.size(), false);
    for (const Placement& placement : plan_.placements) {
        placed_[placement.object - map_->objects.data()] = true;
        reach_ = std::max(reach_, placement.object->bounds().width / 2);
    }
    by_id_.resize(count);
    std::iota(by_id_.begin(), by_id_.end(), 0);
    by_x_ = by_id_;
    std::ranges::sort(by_id_, {}, [&](std::uint32_t index) { return plan_.placements[index].object->id; });
    std::ranges::sort(by_x_, {}, [&](std::uint32_t index) { return std::pair(home(index).x, index); });
}

std::optional<std::uint32_t> Stage::index_of(std::uint32_t object_id) const {
    const auto id_of = [&](std::uint32_t index) { return plan_.placements[index].object->id; };
    const auto found = std::ranges::lower_bound(by_id_, object_id, {}, id_of);
    return found != by_id_.end() && id_of(*found) == object_id ? std::optional(*found) : std::nullopt;
}

Entity Stage::entity_of(std::uint32_t object_id) const {
    const auto index = index_of(object_id);
    return index ? fates_[*index].entity : Entity();
}

Result<> Stage::spawn(std::uint32_t index) {
    const Placement& placement = plan_.placements[index];
    const MapObject& object = *placement.object;
    Result<Entity> spawned =
        world_.spawn(placement.recipe, {.position = object.center(), .angle = object.angle});
    if (!spawned) {
        return fail(std::move(spawned)
                        .error()
                        .at("{}:{}", map_->file, object.line)
                        .during("spawning the '{}' with id {}", object.class_name, object.id));
    }
    Result<Placed*> placed = WorldParts::of(world_).obtain<Placed>(*spawned);
    if (!placed) {
        world_.destroy(*spawned);
        return fail(std::move(placed).error());
    }
    (*placed)->object = object.id;
    fates_[index].entity = *spawned;
    return {};
}

void Stage::connect(std::uint32_t index) {
    for (const Placement::Link& link : plan_.placements[index].links) {
        const Entity target = entity_of(link.object);
        std::memcpy(world_.find(fates_[index].entity, *world_.store(link.component)) + link.offset, &target,
                    sizeof target);
    }
}

Result<> Stage::spawn_waiting() {
    std::vector<std::uint32_t> spawned;
    for (std::uint32_t index = 0; index < plan_.placements.size(); ++index) {
        const Placement& placement = plan_.placements[index];
        const bool streamed = plan_.settings.stream_margin > 0 && !placement.pinned;
        if (streamed || !fates_[index].waiting()) continue;
        TW_TRY(spawn(index));
        spawned.push_back(index);
    }
    for (const std::uint32_t index : spawned) connect(index);
    return {};
}

void Stage::stream_around(std::span<const Rect> areas) {
    const double margin = plan_.settings.stream_margin;
    if (margin <= 0 || areas.empty()) return;
    std::int32_t budget = plan_.settings.stream_budget;

    for (const Rect& area : areas) {
        const Rect near = area.grown(margin);
        auto index = std::ranges::lower_bound(by_x_, near.x - reach_, {},
                                              [&](std::uint32_t each) { return home(each).x; });
        for (; index != by_x_.end() && home(*index).x <= near.right() + reach_ && budget > 0; ++index) {
            if (!fates_[*index].waiting() || !near.overlaps(plan_.placements[*index].object->bounds()))
                continue;
            if (!world_.check(spawn(*index))) return;
            --budget;
        }
    }

    // Dropping starts twice as far out as spawning, so that nothing flickers on the border.
    const auto is_far = [&](const Rect& place) {
        return std::ranges::none_of(areas,
                                    [&](const Rect& area) { return area.grown(2 * margin).overlaps(place); });
    };
    world_.each<Placed>([&](Entity entity, const Placed& placed) {
        const auto index = budget > 0 ? index_of(placed.object) : std::nullopt;
        if (!index) return;
        const Placement& placement = plan_.placements[*index];
        const Rect start = placement.object->bounds();
        if (placement.pinned || world_.parent(entity) || !is_far(start) ||
            !is_far(Rect::around(world_.position(entity), start.size())))
            return;
        world_.destroy(entity);
        fates_[*index] = {};
        --budget;
    });
}

void Stage::forget(Entity entity) {
    if (const auto index = index_of(world_.find<Placed>(entity)->object)) fates_[*index] = {.gone = true};
}

Result<> Stage::set_tile(std::uint32_t layer, Vec2i place, Cell cell) {
    TW_TRY(edits_.set(*map_, layer, place, cell));
    Rect changed = map_->grid.cell_box(place).grown(map_->overhang);
    changed.x += map_->layers[layer].offset.x;
    changed.y += map_->layers[layer].offset.y;
    world_.physics().scenery_changed(changed);
    return {};
}

void Stage::hash(Hasher& hasher) const {
    edits_.hash(hasher);
    for (const Fate& fate : fates_) hasher.add(fate.gone);
}

Value Stage::save() const {
    Value::List gone;
    for (std::uint32_t index = 0; index < plan_.placements.size(); ++index) {
        if (fates_[index].gone) gone.emplace_back(plan_.placements[index].object->id);
    }
    // By layer id and tileset name, which survive the map's next edit as positions in lists would not.
    Value::List edits;
    for (const TileEdit& edit : edits_.all()) {
        Value entry = Value::Object{{"layer", map_->layers[edit.layer].name},
                                    {"layer_id", map_->layers[edit.layer].id},
                                    {"x", edit.place.x},
                                    {"y", edit.place.y}};
        if (const Tile* const tile = map_->tile(edit.cell)) {
            const Tileset& tileset = map_->tilesets[tile->tileset];
            entry.set("tileset", tileset.name);
            entry.set("tile", edit.cell.gid() - tileset.first_gid);
            entry.set("flips", edit.cell.bits & ~Cell::gid_mask);
        }
        edits.push_back(std::move(entry));
    }
    return Value::Object{{"gone", std::move(gone)}, {"edits", std::move(edits)}};
}

Result<> Stage::restore_edit(const Value& edit) {
    const auto number = [&](std::string_view key) { return edit[key].integer().value_or(0); };
    const auto text = [&](std::string_view key) {
        return edit[key].text() ? *edit[key].text() : std::string();
    };
    const auto same_id = std::ranges::find(map_->layers, number("layer_id"), &MapLayer::id);
    const bool by_id = same_id != map_->layers.end() && same_id->id != 0;
    TW_LET(layer, by_id ? static_cast<std::uint32_t>(same_id - map_->layers.begin())
                        : map_->layer_index(text("layer")));
    Cell cell;
    if (edit.find("tileset")) {
        TW_LET(plain, map_->cell_of(text("tileset"), static_cast<std::uint32_t>(number("tile"))));
        cell.bits = plain.bits | (static_cast<std::uint32_t>(number("flips")) & ~Cell::gid_mask);
    }
    return set_tile(layer, {static_cast<int>(number("x")), static_cast<int>(number("y"))}, cell);
}

void Stage::restore(const Value& saved) {
    for (const Value& id : saved["gone"].items()) {
        if (const auto index = index_of(static_cast<std::uint32_t>(id.integer().value_or(0))))
            fates_[*index].gone = true;
    }
    world_.each<Placed>([&](Entity entity, const Placed& placed) {
        if (const auto index = index_of(placed.object)) fates_[*index] = {entity};
    });
    for (const Value& edit : saved["edits"].items()) {
        if (const Result<> restored = restore_edit(edit); !restored) {
            world_.context().log.write(LogLevel::warning, "a saved tile no longer fits {}: {}", map_->file,
                                       restored.error().what());
        }
    }
}

}  // namespace detail

const Map* World::map() const {
    return parts_->stage.map();
}

const TileEdits* World::tile_edits() const {
    return map() ? &parts_->stage.edits() : nullptr;
}

Result<std::uint32_t> World::tile(std::string_view layer, Vec2i cell) const {
    if (map() == nullptr) return fail(ErrorCode::invalid_state, "this world has no map");
    TW_LET(index, map()->layer_index(layer));
    return tile_edits()->get(*map(), index, cell).bits;
}

Result<> World::set_tile(std::string_view layer, Vec2i cell, std::uint32_t tile) {
    if (map() == nullptr) return fail(ErrorCode::invalid_state, "this world has no map");
    TW_LET(index, map()->layer_index(layer));
    return parts_->stage.set_tile(index, cell, Cell{tile});
}

Entity World::object_entity(std::uint32_t object) const {
    return parts_->stage.entity_of(object);
}

void World::stream_around(std::span<const Rect> areas) {
    parts_->stage.stream_around(areas);
}

}  // namespace tw
