#pragma once

#include <tickwork/physics/backend.hpp>

#include <limits>

namespace tw::detail {

/// Stands for the map where a body's index is expected.
inline constexpr std::uint32_t no_body = std::numeric_limits<std::uint32_t>::max();

/// The pairs that touch and that someone listens to, and the events that are waiting to be reported.
class Touches {
public:
    enum class Cause : std::uint8_t {
        presence,  ///< They touch, or one presses on the other.
        blow,      ///< An impact, unless they were touching already.
        bounce,    ///< An impact in any case.
    };
    struct Report {
        std::uint32_t a = 0;
        std::uint32_t b = no_body;
        Cause cause = Cause::presence;
        Vec2 point;
        Vec2 normal;
        double impulse = 0;
        double fraction = 1;  ///< Of the tick.
        MapPart part;
    };

    static constexpr PhysicsEventKinds kinds{PhysicsEventKind::impact, PhysicsEventKind::begin,
                                             PhysicsEventKind::stay, PhysicsEventKind::end};

    explicit Touches(PhysicsScene& scene);

    void begin_step();
    void add(const Report& report);
    /// Queues an event of another kind. False if there is no room this tick.
    bool add(const PhysicsEvent& event);
    /// Ends the touches that were not reported again, if a body is gone or `active` holds for it.
    void end_step(FunctionRef<bool(std::uint32_t)> active);

    /// Moves as many events as fit into the scene.
    void deliver();
    [[nodiscard]] bool pending() const { return header_->pending; }

    [[nodiscard]] Value save() const;
    [[nodiscard]] Result<> load(const Value& saved);

private:
    enum class Mark : std::uint8_t { seen, began, impact, repeat };
    /// A body touches the map separately below, above and to either side.
    struct Key {
        BodyId a;
        BodyId b;  ///< For the map, a null handle whose index is the side.

        friend auto operator<=>(const Key&, const Key&) = default;
    };
    struct Touch {
        Key key;
        std::uint64_t tag_a = 0;
        union {
            std::uint64_t tag_b;
            MapPart part{};
        };
        Vec2 point;
        Vec2 normal;
        double impulse = 0;
        float fraction = 1;
        std::uint8_t listening = 0;
        std::uint8_t marks = 0;

        [[nodiscard]] bool has(Mark mark) const { return (marks >> static_cast<int>(mark) & 1) != 0; }
        void set(Mark mark) { marks |= 1 << static_cast<int>(mark); }
    };
    struct Header {
        /// The first `old` touches are those of the last step, in the order of their keys.
        std::uint32_t old = 0;
        std::uint32_t delivered = 0;
        bool pending = false;
        bool overflowed = false;
    };

    void tidy();
    void emit(const Touch& touch, PhysicsEventKind kind);

    PhysicsScene& scene_;
    Array<Touch> touches_;
    Array<PhysicsEvent> others_;
    Header* header_;
};

}  // namespace tw::detail
