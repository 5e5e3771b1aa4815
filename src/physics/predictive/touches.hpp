#pragma once

#include "stage.hpp"

namespace tw::detail::predictive {

/// Reports when things begin to touch, stay and part. It only watches: nothing here changes a path, or when
/// a solid next looks ahead, so a world runs the same with its sensors as without them.
class Touches {
public:
    explicit Touches(Stage& stage);

    /// The couple touches now. It is reported unless it did already, or nobody listens.
    void begin(Couple couple, const Meeting& meeting) {
        if (stage_.listens(couple, kinds)) [[unlikely]]
            add(couple, meeting);
    }
    /// Whether `begin` would report the couple.
    [[nodiscard]] bool awaits(Couple couple) const {
        return stage_.listens(couple, kinds) && !holds(place_of(couple), couple);
    }
    /// Reports the sensors that a body has reached, or what a sensor has, and finds when it next will.
    void sense(std::uint32_t body);
    /// Has whatever is in `area` sense again.
    void rouse(const Rect& area);

    void begin_tick() { reviewed_ = 0; }
    /// At the end of a tick, reports the pairs that stay or have parted. Call it until it reports none.
    void review();

    [[nodiscard]] Value save() const;
    [[nodiscard]] Result<> load(const Value& saved);

private:
    static constexpr PhysicsEventKinds kinds{PhysicsEventKind::begin, PhysicsEventKind::stay,
                                             PhysicsEventKind::end};

    struct Pair {
        /// Both indices, the lower first, by which the pairs are sorted.
        std::uint64_t key = 0;
        BodyId a;
        BodyId b;
        std::uint64_t tag_a = 0;
        std::uint64_t tag_b = 0;
        PhysicsEventKinds listening;
    };

    [[nodiscard]] static std::uint64_t key_of(Couple couple) {
        return std::uint64_t{std::min(couple.body, couple.other)} << 32 | std::max(couple.body, couple.other);
    }
    [[nodiscard]] Pair* place_of(Couple couple) const;
    [[nodiscard]] bool holds(const Pair* place, Couple couple) const;
    [[nodiscard]] bool alive(const Pair& pair) const;
    [[nodiscard]] PhysicsEventKinds listening(Couple couple) const;
    void add(Couple couple, const Meeting& meeting);
    void tell(PhysicsEventKind kind, const Pair& pair, const std::optional<Meeting>& meeting);
    [[nodiscard]] double sense(Couple couple, double end);

    Stage& stage_;
    Array<Pair> pairs_;
    std::uint32_t& reviewed_;
};

}  // namespace tw::detail::predictive
