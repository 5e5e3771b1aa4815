#pragma once

// Bodies move one at a time, each swept against the others where they are at that moment. No move can make an
// overlap, so none ever has to be undone, and a body that runs out of moves simply stops short.

#include <tickwork/physics/backend.hpp>

#include <optional>

#include "convex.hpp"
#include "quantities.hpp"
#include "touches.hpp"

namespace tw::detail {

/// How many bodies in a row or a stack one platform moves.
inline constexpr int longest_chain = 16;

/// How many bodies ahead a pass fetches.
inline constexpr std::uint32_t lookahead = 12;
/// So many bodies, with their plans, fit in half a megabyte.
inline constexpr std::uint32_t fit_in_cache = 1280;

/// What `arcade` remembers of a body from tick to tick.
struct Mover {
    Footing footing;
    /// Ground whose normal is at least this far up can be stood on.
    float least_rise = 0;
    std::uint32_t awake_place = no_body;
    float still_seconds = 0;
    /// It was put in place, not moved there, so it may overlap something and its footing is unknown.
    bool placed = false;
    /// It sleeps against something, and must wake if that moves.
    bool leaning = false;
};

/// A rectangle that holds all of a body's moves so far this step.
struct Filed {
    float left, top, right, bottom;
};

enum class Progress : std::uint8_t { waiting, moving, done };

/// An awake body's part in the step being taken.
struct Plan {
    Vec2 start;
    Vec2 shift;  ///< What is left of its move.
    /// The velocity that forces add over the tick; its velocity already includes all of it.
    Vec2 gain;
    Filed filed;
    double left;           ///< The part of the tick that is left.
    std::uint32_t ground;  ///< What it stood on before the step.
    Progress progress;
    struct {
        bool was_grounded : 1;
        bool walking : 1;  ///< A walker that keeps to the ground.
        bool crowded : 1;  ///< Its rectangle may touch another that it can meet.
        bool carried : 1;  ///< It rides a moving platform, so its velocity is relative to that.
        bool carry_known : 1;
    } status;
};

/// The first thing in a body's way.
struct Obstacle {
    Strike strike;
    std::uint32_t body = no_body;
    bool one_way = false;
    /// For a block of the map, exactly where along the normal's axis the shape's centre stops.
    std::optional<double> rest;
    MapPart part;
    /// For an edge; otherwise both are zero.
    Vec2 from;
    Vec2 to;
};

/// What a sweep passes through.
struct Ignoring {
    std::uint32_t body = no_body;
    bool moving_platforms = false;
};

/// The overlap that a body may have with a solid without being in it.
inline double slop_of(const Body& body, const BodyStore& bodies) {
    constexpr double of_size = 1e-6;
    constexpr double of_distance = 1e-14;
    Vec2 half = body.half;
    if (body.point_count > 0) half = bounds(bodies.shape(body)).size() / 2;
    const Vec2 position = body.motion.position;
    return std::min(half.x, half.y) * of_size + (std::abs(position.x) + std::abs(position.y)) * of_distance;
}

/// `vector` without its part along `normal`.
inline Vec2 flattened(Vec2 vector, Vec2 normal) {
    return vector - normal * dot(vector, normal);
}

class Arcade {
public:
    explicit Arcade(PhysicsScene& scene);

    // bookkeeping.cpp
    void added(std::uint32_t index);
    void removing(std::uint32_t index);
    void changed(std::uint32_t index, BodyChanges changes);
    void wake_all();
    void scenery_changed(const Rect& area);
    void each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit);
    [[nodiscard]] Footing footing(std::uint32_t index);
    [[nodiscard]] std::span<const std::uint32_t> awake() const { return awake_.span(); }
    [[nodiscard]] Touches& touches() { return touches_; }

    // forces.cpp
    void apply_forces(double seconds);

    // step.cpp
    void begin_step();
    void move(double seconds);
    void collide(double seconds);

    // saving.cpp
    [[nodiscard]] Value save() const;
    [[nodiscard]] Result<> load(const Value& saved);

private:
    struct Header {
        /// Those of every body there has been, which tell when no two can meet.
        CollisionLayers layers;
        CollisionLayers masks;
        PhysicsEventKinds listening;
        std::uint32_t leaning = 0;
        /// Bodies have moved without telling the partitioner.
        bool index_outdated = false;
        bool supports_in_doubt = false;
    };
    /// Over a tick, a velocity `v` with a gain `g` ends as `v × decay + g × first`, and has the mean
    /// `v × first + g × second`.
    struct DragFactors {
        double exponent = 0;
        double decay = 1;
        double first = 1;
        double second = 0.5;
    };
    struct SpringSide {
        std::uint32_t generation = 0;
        bool longer = false;  ///< Than its trigger length.
    };

    [[nodiscard]] static Description describe_spring_sides();
    [[nodiscard]] bool is_awake(std::uint32_t index) const { return movers_[index].awake_place != no_body; }
    [[nodiscard]] bool bodies_can_meet() const { return header_->layers.has_any(header_->masks); }
    [[nodiscard]] Vec2 up_for(const Body& body) const { return body.gravity_scale < 0 ? -up_ : up_; }
    [[nodiscard]] Rect bounds_of(const Body& body) const {
        if (body.point_count > 0 || body.motion.angle != 0) return bodies_.bounds(body, body.motion);
        return Rect::around(body.motion.position + body.offset, body.half * 2);
    }
    /// Starts to fetch the body that a pass over the awake ones will come to soon. In a large world they do
    /// not stay in the cache from one pass to the next.
    void look_ahead(std::uint32_t place) const {
        if (awake_.size() <= fit_in_cache || place >= awake_.size()) return;
        const std::uint32_t index = awake_[place];
        __builtin_prefetch(&bodies_[index].motion);
        __builtin_prefetch(&bodies_[index].half);
        __builtin_prefetch(&plans_[index]);
        __builtin_prefetch(&movers_[index]);
    }
    /// How far a body has gone in this step.
    [[nodiscard]] Vec2 travelled(std::uint32_t index) const {
        return is_awake(index) ? bodies_[index].motion.position - plans_[index].start : Vec2{};
    }
    [[nodiscard]] static bool blocked(const Body& body) {
        return body.dynamic() && is_convex(body.kind) && !body.flags.has(BodyFlag::sensor);
    }
    [[nodiscard]] Convex convex_of(const Body& body, Vec2 displaced = {}) const {
        return {bodies_.shape(body), body.origin(body.motion) + displaced, body.motion.angle};
    }

    // bookkeeping.cpp
    void note_properties(std::uint32_t index);
    void wake(std::uint32_t index);
    void put_to_sleep(std::uint32_t index);
    void wake_leaning(std::uint32_t index, const Rect& area);
    void check_supports();
    void update_index();

    // forces.cpp
    void accelerate(Body& body, Plan& plan, double seconds);
    [[nodiscard]] const DragFactors& drag_factors(double drag, double seconds);
    void pull_spring(SpringId id, const Spring& spring, double seconds);
    void report_springs();

    // step.cpp
    void plan_all(double seconds);
    void plan_woken(std::uint32_t index);
    void turn(std::uint32_t index);
    void file_plans();
    void cover(std::uint32_t index, const Rect& area);
    void withdraw_support(std::uint32_t index);
    [[nodiscard]] bool is_still(std::uint32_t index) const;
    void finish_all();
    [[nodiscard]] bool comes_to_rest(std::uint32_t index);

    // obstacles.cpp
    [[nodiscard]] std::optional<Obstacle> find_obstacle(std::uint32_t index, Vec2 shift,
                                                        Ignoring ignoring = {});
    void sweep_scenery(const Body& body, Vec2 shift, double slop, std::optional<Obstacle>& first) const;
    void sweep_bodies(std::uint32_t index, Vec2 shift, double slop, Ignoring ignoring,
                      std::optional<Obstacle>& first);
    /// `shape`, which is `body`'s, against another body.
    [[nodiscard]] std::optional<Obstacle> sweep_body(const Body& body, const Convex& shape, Vec2 shift,
                                                     double slop, std::uint32_t other) const;
    /// Moves a body up to an obstacle and returns the part of `shift` that took.
    double approach(Body& body, Vec2 shift, const Obstacle& obstacle) const;
    [[nodiscard]] Vec2 point_of(const Body& body, const Obstacle& obstacle) const;

    // travel.cpp
    void meet_in_flight(std::uint32_t index);
    void travel_all();
    void travel(std::uint32_t index, int depth);
    void travel_among_solids(std::uint32_t index, int depth);
    [[nodiscard]] bool way_is_open(std::uint32_t index);
    [[nodiscard]] bool stands_on_block(const Body& body) const;
    void start_walking(std::uint32_t index);
    void slide(std::uint32_t index, int depth);
    [[nodiscard]] bool let_pass(const Obstacle& obstacle, int depth);
    void keep_to_ground(std::uint32_t index, Vec2 walked, int depth);

    // response.cpp
    /// Each is true for a bounce.
    bool respond(std::uint32_t index, const Obstacle& obstacle);
    bool exchange(std::uint32_t index, const Obstacle& obstacle);
    bool rebound(std::uint32_t index, const Obstacle& obstacle);
    void settle_walker(std::uint32_t index, Vec2 normal);
    [[nodiscard]] bool can_stand_on(std::uint32_t index, Vec2 normal) const;
    void note_footing(std::uint32_t index, const Obstacle& obstacle, Footing& footing) const;
    void report(std::uint32_t index, const Obstacle& obstacle, Touches::Cause cause, double impulse);

    // platforms.cpp
    void move_platforms();
    [[nodiscard]] Vec2 carry(std::uint32_t index, int depth);
    void push_aside(std::uint32_t platform, std::uint32_t index);
    void shove(std::uint32_t index, Vec2 shift, Ignoring ignoring, int depth);

    // overlaps.cpp
    void separate(std::uint32_t index);
    [[nodiscard]] std::optional<Vec2> way_out_of_scenery(const Body& body) const;
    [[nodiscard]] std::optional<Vec2> way_out_of(const Body& body, const Body& solid) const;
    void part_from_bodies(std::uint32_t index);
    void find_touches(std::uint32_t index);
    void touch_scenery(std::uint32_t index);
    void touch_body(std::uint32_t index, std::uint32_t other);

    /// The bodies that touch `area` and can meet `index`, in order. Valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> neighbours(std::uint32_t index, const Rect& area);

    PhysicsScene& scene_;
    BodyStore& bodies_;
    Array<Mover> movers_;
    Array<std::uint32_t> awake_;
    Array<SpringSide> spring_sides_;
    Header* header_;
    std::unique_ptr<Partitioner> index_;
    Touches touches_;

    // These last for one step.
    struct Release {
        void operator()(Plan* plans) const { ::operator delete(plans); }
    };
    std::unique_ptr<Plan[], Release> plans_;
    std::vector<std::uint32_t> neighbours_;
    std::vector<std::uint32_t> pushed_;
    int shoves_left_ = 0;
    DragFactors drag_;
    Vec2 up_{0, -1};
    double seconds_ = 0;
    bool forces_applied_ = false;
    bool planned_ = false;
    bool any_platform_ = false;
    bool any_placed_ = false;
    bool overloaded_ = false;
};

}  // namespace tw::detail
