// What `arcade` remembers between ticks, as a value.
#include <algorithm>

#include "arcade.hpp"
#include "saved_bodies.hpp"

namespace tw::detail {
namespace {

struct SavedMover : Footing {
    std::int64_t ground_bits = 0;
    float still_seconds = 0;
    bool placed = false;
    bool leaning = false;
};

Description describe_movers() {
    return describe<SavedMover>("mover")
        .field("grounded", &SavedMover::grounded)
        .field("ceiling", &SavedMover::ceiling)
        .field("wall_left", &SavedMover::wall_left)
        .field("wall_right", &SavedMover::wall_right)
        .field("on_one_way", &SavedMover::on_one_way)
        .field("ground_normal", &SavedMover::ground_normal, {.min = -2, .max = 2})
        .field("ground", &SavedMover::ground_bits)
        .field("still_seconds", &SavedMover::still_seconds)
        .field("placed", &SavedMover::placed)
        .field("leaning", &SavedMover::leaning);
}

struct SavedTouch : SavedPair {
    Vec2 point;
    Vec2 normal;
    std::int32_t column = 0;
    std::int32_t row = 0;
    std::int32_t layer = -1;
    std::int32_t object = 0;
};

Description describe_touches() {
    return describe_pair<SavedTouch>()
        .field("point", &SavedTouch::point)
        .field("normal", &SavedTouch::normal)
        .field("column", &SavedTouch::column)
        .field("row", &SavedTouch::row)
        .field("layer", &SavedTouch::layer)
        .field("object", &SavedTouch::object);
}

}  // namespace

Value Touches::save() const {
    std::vector<SavedTouch> rows;
    for (const Touch& touch : touches_) {
        if (!touch.has(Mark::seen) || touch.has(Mark::repeat)) continue;
        const bool with_map = !touch.key.b;
        const MapPart part = with_map ? touch.part : MapPart();
        rows.push_back({SavedPair::of(touch.key.a, touch.key.b, touch.tag_a, with_map ? 0 : touch.tag_b,
                                      touch.listening),
                        touch.point, touch.normal, part.cell.x, part.cell.y, part.layer, part.object});
    }
    return write_table(describe_touches(), rows);
}

Result<> Touches::load(const Value& saved) {
    TW_LET(rows, read_table<SavedTouch>(describe_touches(), saved));
    if (rows.size() > touches_.capacity()) return fail(touches_.full_error());
    for (const SavedTouch& row : rows) {
        Touch& touch = touches_.push_back({.key = {row.first(), row.second()},
                                           .tag_a = static_cast<std::uint64_t>(row.tag_a),
                                           .part = {{row.column, row.row}, row.layer, row.object},
                                           .point = row.point,
                                           .normal = row.normal,
                                           .listening = static_cast<std::uint8_t>(row.listening)});
        if (touch.key.b) touch.tag_b = static_cast<std::uint64_t>(row.tag_b);
        touch.set(Mark::seen);
    }
    tidy();
    return {};
}

Description Arcade::describe_spring_sides() {
    return describe<SpringSide>("spring side")
        .field("generation", &SpringSide::generation)
        .field("longer", &SpringSide::longer);
}

Value Arcade::save() const {
    std::vector<SavedMover> movers;
    for (const std::uint32_t index : bodies_.live()) {
        const Mover& mover = movers_[index];
        movers.push_back({mover.footing, static_cast<std::int64_t>(mover.footing.ground.bits()),
                          mover.still_seconds, mover.placed, mover.leaning});
    }
    Value saved;
    saved.set("movers", write_table(describe_movers(), movers));
    saved.set("awake", write_indices(awake_.span()));
    saved.set("touches", touches_.save());
    saved.set("spring_sides",
              write_table(describe_spring_sides(), std::vector(spring_sides_.begin(), spring_sides_.end())));
    saved.set("layers", header_->layers.bits());
    saved.set("masks", header_->masks.bits());
    saved.set("supports_in_doubt", header_->supports_in_doubt);
    return saved;
}

Result<> Arcade::load(const Value& saved) {
    TW_LET(movers, read_body_table<SavedMover>(describe_movers(), saved["movers"], bodies_));
    TW_LET(awake, read_indices(saved["awake"], bodies_));
    TW_LET(sides, read_table<SpringSide>(describe_spring_sides(), saved["spring_sides"]));
    if (sides.size() > spring_sides_.capacity()) return damaged_save("springs");
    for (const SpringSide& side : sides) spring_sides_.push_back(side);

    while (!awake_.empty()) put_to_sleep(awake_.back());
    for (const std::uint32_t index : awake) {
        if (!bodies_[index].alive()) return damaged_save("lists of bodies");
        wake(index);
    }
    for (std::size_t place = 0; place < movers.size(); ++place) {
        const SavedMover& row = movers[place];
        const std::uint32_t index = bodies_.live()[place];
        Mover& mover = movers_[index];
        mover.footing = static_cast<const Footing&>(row);
        mover.footing.ground = BodyId::from_bits(static_cast<std::uint64_t>(row.ground_bits));
        if (mover.footing.ground.index >= bodies_.extent()) return damaged_save("movers");
        mover.still_seconds = row.still_seconds;
        mover.placed = row.placed;
        mover.leaning = row.leaning && !is_awake(index);
        if (mover.leaning) ++header_->leaning;
    }

    const auto layers = [&](std::string_view key) {
        return CollisionLayers::from_bits(static_cast<std::uint32_t>(saved[key].integer().value_or(0)));
    };
    header_->layers.set(layers("layers"));
    header_->masks.set(layers("masks"));
    header_->supports_in_doubt = saved["supports_in_doubt"].boolean().value_or(true);
    return touches_.load(saved["touches"]);
}

}  // namespace tw::detail
