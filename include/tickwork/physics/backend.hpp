#pragma once

#include <tickwork/core/function_ref.hpp>
#include <tickwork/core/registry.hpp>
#include <tickwork/core/value.hpp>
#include <tickwork/physics/body_store.hpp>
#include <tickwork/physics/partitioner.hpp>
#include <tickwork/physics/scenery.hpp>
#include <tickwork/physics/settings.hpp>

#include <functional>
#include <memory>

namespace tw {

struct PhysicsClock {
    double now = 0;
    double tick_start = 0;
    double tick_end = 0;
};

/// What `Physics` shares with its backend.
struct PhysicsScene {
    /// The most events that one `advance` returns.
    static constexpr std::uint32_t max_events = 128;

    /// No limit in `resolved` may be zero.
    PhysicsScene(State& owner, PhysicsSettings resolved);

    State& state;
    PhysicsSettings settings;
    BodyStore bodies;
    SpringStore springs;
    Scenery scenery;
    Vec2& gravity;
    PhysicsClock& clock;
    /// Empty when `advance` is called. It is scratch: what is to be reported later stays with the backend.
    Array<PhysicsEvent> events;
    /// How many ticks ran out of budget or of room for contacts, so that bodies stopped short.
    std::uint64_t& overloaded_ticks;
    /// Makes the partitioner that the settings name, for `max_bodies` items. Only for a backend's
    /// constructor.
    std::function<std::unique_ptr<Partitioner>()> make_partitioner;
};

/// What a write did to a body.
enum class BodyChange : std::uint8_t {
    pose,        ///< It was teleported or turned.
    velocity,    ///< Its velocity or spin.
    forces,      ///< Its `force`, `acceleration`, `thrust` or `gravity_scale`.
    properties,  ///< Anything else in `BodyDef`, such as its mass or being fixed.
    shape,       ///< Its shape or offset.
    listening,
    springs,  ///< A spring was attached, changed or removed.
};
using BodyChanges = Flags<BodyChange>;

/// A way to move bodies. It keeps whatever affects a later tick in `scene.state`, reserved by its
/// constructor. Writes that change nothing never reach it, and none arrives during `advance`.
class PhysicsBackend {
public:
    virtual ~PhysicsBackend() = default;

    /// A body was made. Its index is at most the highest seen so far plus one.
    virtual void added(std::uint32_t index) = 0;
    /// A body is about to go. Its springs are gone already.
    virtual void removing(std::uint32_t index) = 0;
    /// A body was written to. `Body::motion` holds its motion at `clock.now`.
    virtual void changed(std::uint32_t index, BodyChanges changes) = 0;
    /// The world's gravity is new, or the scenery inside `area`.
    virtual void gravity_changed() {}
    virtual void scenery_changed(const Rect& /*area*/) {}

    /// A tick from `clock.tick_start` to `clock.tick_end` begins.
    virtual void begin_tick() {}
    /// Moves `clock.now` on to `time`, which is within the tick, or stops sooner after adding to `events`.
    /// It is called again, perhaps with `clock.now` already at `time`, until it adds none.
    virtual void advance(double time) = 0;

    /// The motion at `clock.now` of a body that is `in_flight`.
    [[nodiscard]] virtual Motion motion(std::uint32_t /*index*/) const { return {}; }
    /// Writes the present motion of each body that is `in_flight` to the store and marks it moved.
    virtual void publish() {}
    [[nodiscard]] virtual Footing footing(std::uint32_t /*index*/) const { return {}; }
    /// Visits, once each and in any order, at least the bodies with a shape that touch `area` at `clock.now`.
    virtual void each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit) = 0;

    /// What it remembers between ticks that bodies and springs do not say, such as what touches what.
    [[nodiscard]] virtual Value save() const { return {}; }
    /// Takes that back, just after each body and spring was made again in its old slot. Trust none of it.
    [[nodiscard]] virtual Result<> load(const Value& /*saved*/) { return {}; }
};

/// The backends and partitioners that settings can name. It starts with the stock ones.
struct PhysicsFactories {
    using MakeBackend = std::function<std::unique_ptr<PhysicsBackend>(PhysicsScene&)>;
    using MakePartitioner = std::function<std::unique_ptr<Partitioner>(State&, std::uint32_t capacity)>;

    PhysicsFactories();

    Registry<MakeBackend> backends{"physics backend"};
    Registry<MakePartitioner> partitioners{"partitioner"};
};

}  // namespace tw
