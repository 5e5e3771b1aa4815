#include <cstring>

#include "world_parts.hpp"

namespace tw {
namespace detail {
namespace {

template <class T>
T load(const std::byte* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <class T>
void store(std::byte* place, T value) {
    std::memcpy(place, &value, sizeof value);
}

template <class T>
T saturated(double value) {
    return static_cast<T>(
        std::clamp<double>(value, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
}

/// The alternative of `TweenOptions::to` that suits a field, if one does.
std::optional<std::size_t> alternative_for(FieldType type) {
    switch (type) {
        case FieldType::int32:
        case FieldType::float32:
        case FieldType::float64: return 0;
        case FieldType::vec2: return 1;
        case FieldType::color: return 2;
        default: return std::nullopt;
    }
}

void read_start(TweenState& tween, const Field& field, const std::byte* place) {
    switch (field.type) {
        case FieldType::int32: tween.from.x = load<std::int32_t>(place); break;
        case FieldType::float32: tween.from.x = load<float>(place); break;
        case FieldType::float64: tween.from.x = load<double>(place); break;
        case FieldType::vec2: tween.from = load<Vec2>(place); break;
        default: tween.from_color = load<Color>(place);
    }
}

void write_between(const TweenState& tween, const Field& field, std::byte* place, double eased) {
    const auto between = [&](double from, double to) {
        return std::clamp(eased == 1 ? to : mix(from, to, eased), field.options.min, field.options.max);
    };
    const auto channel = [&](std::uint8_t Color::* member) {
        return saturated<std::uint8_t>(std::round(between(tween.from_color.*member, tween.to_color.*member)));
    };
    const double x = between(tween.from.x, tween.to.x);
    switch (field.type) {
        case FieldType::int32: return store(place, saturated<std::int32_t>(std::round(x)));
        case FieldType::float32: return store(place, saturated<float>(x));
        case FieldType::float64: return store(place, x);
        case FieldType::vec2: return store(place, Vec2{x, between(tween.from.y, tween.to.y)});
        default:
            return store(
                place, Color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)});
    }
}

double progress_of(const TweenState& tween) {
    // Steps that add up to the duration end the tween, whichever way they rounded.
    constexpr double almost_done = 1 - 1e-9;
    if (tween.duration == 0) return 1;
    const double passes = tween.elapsed / tween.duration;
    switch (tween.repeat) {
        case TweenRepeat::loop: return std::fmod(passes, 1);
        case TweenRepeat::ping_pong: return 1 - std::abs(1 - std::fmod(passes, 2));
        default: return passes >= almost_done ? 1 : passes;
    }
}

}  // namespace

Description TweenState::describe() {
    return tw::describe<TweenState>("tween")
        .field("entity", &TweenState::entity)
        .field("component", &TweenState::component)
        .field("field", &TweenState::field)
        .field("done", &TweenState::done)
        .field("from", &TweenState::from)
        .field("to", &TweenState::to)
        .field("from_color", &TweenState::from_color)
        .field("to_color", &TweenState::to_color)
        .field("elapsed", &TweenState::elapsed, {.min = 0, .max = max_quantity})
        .field("duration", &TweenState::duration, {.min = 0})
        .field("ease", &TweenState::ease,
               {.choices = {"linear", "in", "out", "in_out", "sine", "back", "elastic", "bounce"}})
        .field("repeat", &TweenState::repeat, {.choices = {"once", "loop", "ping_pong"}});
}

Tweens::Tweens(World& world, std::uint32_t capacity)
    : pool(world.state(), "tweens", capacity, "limits.tweens"), world_(world) {}

const Description* Tweens::description(Name component) const {
    if (component == component_id<BodyLink>) return &BodyDef::description();
    const ComponentStore* const store = world_.store(component);
    const bool open = store != nullptr && (!store->type().managed || component == component_id<Transform>);
    return open ? &store->description() : nullptr;
}

Result<> Tweens::link(Tween tween) {
    TweenState& state = pool[tween.index];
    const Description* const described = description(state.component);
    if (described == nullptr)
        return fail(ErrorCode::not_found, "a tween names a component that is not defined");
    const auto field = std::ranges::find_if(described->fields, [&](const Field& each) {
        return Name(each.name) == state.field && alternative_for(each.type);
    });
    if (field == described->fields.end()) {
        return fail(ErrorCode::not_found,
                    "'{}' has no number, vector or colour by the name that a tween gives", described->name);
    }
    TW_LET(list, WorldParts::of(world_).obtain<Tweening>(state.entity));
    state.field_number = static_cast<std::uint32_t>(field - described->fields.begin());
    state.next_of_entity = std::exchange(list->first, tween);
    return {};
}

Result<Tween> Tweens::start(Entity entity, const TweenOptions& options) {
    constexpr double shortest = 1e-9;
    TweenState state{.entity = entity,
                     .component = options.component,
                     .field = options.field,
                     .done = options.done,
                     .duration = options.duration < shortest ? 0 : options.duration,
                     .ease = options.ease,
                     .repeat = options.repeat};
    if (const auto* number = std::get_if<double>(&options.to)) state.to.x = *number;
    if (const auto* vector = std::get_if<Vec2>(&options.to)) state.to = *vector;
    if (const auto* color = std::get_if<Color>(&options.to)) state.to_color = *color;
    if (!(length(state.to) <= max_quantity) || !(options.duration >= 0 && options.duration <= max_quantity)) {
        return fail(ErrorCode::invalid_argument,
                    "a tween needs a finite target and a duration that is not negative");
    }
    TW_TRY(world_.require(entity));
    TW_LET(tween, pool.acquire(state));

    TweenState& added = pool[tween.index];
    Result<> ready = link(tween).and_then([&]() -> Result<> {
        const Field& field = description(added.component)->fields[added.field_number];
        if (alternative_for(field.type) != options.to.index()) {
            return fail(ErrorCode::invalid_argument, "the tween's target is not of the same kind as '{}'",
                        field.name);
        }
        return edit(added, [&](const std::byte* bytes) { read_start(added, field, bytes + field.offset); });
    });
    if (!ready) {
        cancel(tween);
        return fail(std::move(ready).error());
    }
    for (Tween other = added.next_of_entity; other;) {
        const TweenState& rival = pool[other.index];
        const Tween current = std::exchange(other, rival.next_of_entity);
        if (rival.component == added.component && rival.field == added.field) cancel(current);
    }
    return tween;
}

bool Tweens::cancel(Tween tween) {
    const TweenState* const state = pool.find(tween);
    if (state == nullptr) return false;
    if (auto* const list = WorldParts::of(world_).edit<Tweening>(state->entity)) {
        Tween* link = &list->first;
        while (*link && *link != tween) link = &pool[link->index].next_of_entity;
        if (*link) *link = state->next_of_entity;
    }
    return pool.release(tween);
}

void Tweens::cancel_all(Entity entity) {
    while (cancel(world_.find<Tweening>(entity)->first)) {
    }
}

Result<> Tweens::edit(const TweenState& tween, FunctionRef<void(std::byte*)> change) {
    WorldParts& parts = WorldParts::of(world_);
    if (tween.component == component_id<Transform>) {
        Transform transform = parts.transform_now(tween.entity);
        change(reinterpret_cast<std::byte*>(&transform));
        TW_TRY(world_.set_scale(tween.entity, transform.scale));
        return world_.move_to(tween.entity, transform.position, transform.angle);
    }
    const ComponentStore& store = *world_.store(tween.component);
    std::byte* const bytes = world_.find(tween.entity, store);
    if (bytes == nullptr) {
        return fail(ErrorCode::not_found, "cannot tween '{}' of an entity that has none",
                    store.description().name);
    }
    if (tween.component != component_id<BodyLink>) {
        change(bytes);
        return {};
    }
    BodyDef body = world_.physics().read(world_.body(tween.entity));
    change(reinterpret_cast<std::byte*>(&body));
    return parts.write_body(tween.entity, body);
}

Result<> Tweens::apply(const TweenState& tween, double progress) {
    const Field& field = description(tween.component)->fields[tween.field_number];
    return edit(tween, [&](std::byte* bytes) {
        write_between(tween, field, bytes + field.offset, ease(tween.ease, progress));
    });
}

void Tweens::advance(double seconds) {
    const std::uint32_t extent = pool.size() > 0 ? pool.extent() : 0;
    for (std::uint32_t index = 0; index < extent; ++index) {
        const Tween tween = pool.handle_at(index);
        if (!tween) continue;
        TweenState& state = pool[index];
        state.elapsed += seconds;
        const double progress = progress_of(state);
        if (const Result<> applied = apply(state, progress); !applied) {
            // A tween simply ends when its component is removed.
            if (applied.error().code() != ErrorCode::not_found) world_.report(applied.error());
            cancel(tween);
        } else if (progress == 1 && state.repeat == TweenRepeat::once) {
            const Message done{.topic = state.done, .target = state.entity, .word = state.field};
            cancel(tween);
            if (done.topic) world_.send(done);
        }
    }
}

void Tweens::rebuild() {
    for (std::uint32_t index = 0; index < pool.extent(); ++index) {
        if (const Tween tween = pool.handle_at(index); tween && !link(tween)) pool.release(tween);
    }
}

}  // namespace detail

Result<Tween> World::tween(Entity entity, const TweenOptions& options) {
    return parts_->tweens.start(entity, options);
}

bool World::cancel(Tween tween) {
    return parts_->tweens.cancel(tween);
}

}  // namespace tw
