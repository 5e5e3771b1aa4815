// How shapes, bodies and springs are written in specs and saves.
#include <tickwork/core/fields.hpp>
#include <tickwork/core/problems.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/physics/body.hpp>
#include <tickwork/physics/shape.hpp>

#include "quantities.hpp"

namespace tw {
namespace {

Result<Vec2> to_pair(std::string_view kind, const Value& value) {
    const bool listed = value.items().size() == 2;
    const auto x = (listed ? value.items()[0] : value["x"]).number();
    const auto y = (listed ? value.items()[1] : value["y"]).number();
    if (x && y) return Vec2{*x, *y};
    return fail(ErrorCode::invalid_argument, "'{}' needs two numbers, as in [16, 24], not {}", kind,
                value.summary());
}

Result<std::vector<Vec2>> to_points(std::string_view kind, const Value& value) {
    if (!value.list())
        return fail(ErrorCode::invalid_argument, "'{}' must be a list of points, not {}", kind,
                    value.summary());
    std::vector<Vec2> points;
    for (const Value& item : value.items()) {
        TW_LET(point, to_pair(kind, item));
        points.push_back(point);
    }
    return points;
}

Result<Shape> to_shape(const std::string& kind, const Value& value) {
    if (kind == "circle") {
        if (const auto radius = value.number()) return Circle{*radius};
        return fail(ErrorCode::invalid_argument, "'circle' must be a radius, not {}", value.summary());
    }
    if (kind == "box" || kind == "keep_inside") {
        TW_LET(size, to_pair(kind, value));
        return kind == "box" ? Shape(Box{size.x, size.y}) : Shape(KeepInside{size.x, size.y});
    }
    if (kind == "polygon" || kind == "polyline") {
        TW_LET(points, to_points(kind, value));
        return kind == "polygon" ? Shape(Polygon{std::move(points)}) : Shape(Polyline{std::move(points)});
    }
    const std::array<std::string, 5> kinds{"circle", "box", "keep_inside", "polygon", "polyline"};
    return fail(unknown_name("shape", kind, kinds));
}

Value from_points(std::span<const Vec2> points) {
    Value::List list;
    for (const Vec2 point : points) list.emplace_back(Value::List{point.x, point.y});
    return list;
}

FieldOptions ranged(const char* doc, double min = -max_quantity, double max = max_quantity) {
    return {.doc = doc, .min = min, .max = max};
}

}  // namespace

Result<Shape> Shape::from_value(const Value& value) {
    if (value.is_null()) return Shape();
    if (value.members().size() != 1) {
        return fail(ErrorCode::invalid_argument,
                    R"(a shape is written as in {{"circle": 8}} or {{"box": [16, 24]}}, not as {})",
                    value.summary());
    }
    TW_LET(shape, to_shape(value.members().front().key, value.members().front().value));
    TW_TRY(shape.validate());
    return std::move(shape);
}

Value Shape::to_value() const {
    const Value size = Value::List{2 * half_.x, 2 * half_.y};
    switch (kind_) {
        case ShapeKind::none: return {};
        case ShapeKind::circle: return Value::Object{{"circle", half_.x}};
        case ShapeKind::box: return Value::Object{{"box", size}};
        case ShapeKind::keep_inside: return Value::Object{{"keep_inside", size}};
        case ShapeKind::polygon:
        case ShapeKind::outline: return Value::Object{{"polygon", from_points(points_)}};
        case ShapeKind::polyline: return Value::Object{{"polyline", from_points(points_)}};
    }
    std::unreachable();
}

const Description& BodyDef::description() {
    static const Description described =
        describe<BodyDef>("body", "Moves an entity and, with a shape, makes it collide.")
            .field("position", &BodyDef::position, ranged("Where it is."))
            .field("angle", &BodyDef::angle, ranged("Radians, clockwise."))
            .field("velocity", &BodyDef::velocity, ranged("Pixels a second."))
            .field("spin", &BodyDef::spin, ranged("Radians a second."))
            .field("fixed", &BodyDef::fixed, {.doc = "Never moves."})
            .field("kinematic", &BodyDef::kinematic, {.doc = "Moves by its velocity alone, carrying others."})
            .field("sensor", &BodyDef::sensor, {.doc = "Reports overlaps and blocks nothing."})
            .field("one_way", &BodyDef::one_way, {.doc = "Blocks only what comes from above."})
            .field("drop_through", &BodyDef::drop_through, {.doc = "Falls through one-way surfaces."})
            .field("upright", &BodyDef::upright, {.doc = "Contacts never turn it."})
            .field("mass", &BodyDef::mass, ranged("How hard it is to push.", detail::min_quantity))
            .field("elasticity", &BodyDef::elasticity,
                   ranged("The part of its speed that a bounce keeps.", 0, 1))
            .field("friction", &BodyDef::friction, ranged("How hard it rubs.", 0))
            .field("gravity_scale", &BodyDef::gravity_scale, ranged("Multiplies gravity."))
            .field("acceleration", &BodyDef::acceleration, ranged("Added to gravity."))
            .field("layers", &BodyDef::layers, {.doc = "The collision layers it is on."})
            .field("mask", &BodyDef::mask, {.doc = "The collision layers it meets."})
            .field("offset", &BodyDef::offset, ranged("The shape's origin, relative to the position."))
            .field("drag", &BodyDef::drag, ranged("Speed decays as exp(-drag × seconds).", 0))
            .field("terminal_velocity", &BodyDef::terminal_velocity,
                   ranged("The fastest fall; 0 for none.", 0))
            .field("thrust", &BodyDef::thrust, ranged("The wanted velocity, as a part of top_speed."))
            .field("top_speed", &BodyDef::top_speed, ranged("The speed at full thrust; 0 for no thrust.", 0))
            .field("thrust_acceleration", &BodyDef::thrust_acceleration,
                   ranged("How fast thrust gains speed; 0 for at once.", 0))
            .field("thrust_deceleration", &BodyDef::thrust_deceleration,
                   ranged("How fast it loses speed without thrust; 0 for at once.", 0))
            .field("max_slope", &BodyDef::max_slope,
                   ranged("Above 0, it walks on ground up to this many radians steep.", 0, 1.5));
    return described;
}

const Description& SpringDef::description() {
    static const Description described =
        describe<SpringDef>("spring", "Pushes and pulls between two bodies.")
            .field("stiffness", &SpringDef::stiffness, ranged("Force for each unit of stretch.", 0))
            .field("damping", &SpringDef::damping, ranged("Force for each unit of stretch a second.", 0))
            .field("rest_length", &SpringDef::rest_length, ranged("Below 0, its length when it is made."))
            .field("trigger_length", &SpringDef::trigger_length, ranged("Passing this is an event.", 0))
            .field("snap_length", &SpringDef::snap_length,
                   ranged("It breaks at this length; 0 for never.", 0))
            .field("anchor", &SpringDef::anchor, ranged("The far end, when there is no second body."));
    return described;
}

}  // namespace tw
