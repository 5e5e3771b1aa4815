// The event loop.
#include "predictive.hpp"

#include "bodies.hpp"
#include "impacts.hpp"
#include "resting.hpp"
#include "saving.hpp"

namespace tw::detail::predictive {
namespace {

// The default budget of a tick.
constexpr std::uint64_t base_events = 1'000'000;
constexpr std::uint64_t events_per_body = 16;
/// Past the budget a body may still look ahead this often in a step, so one far from the trouble flies on.
constexpr std::uint8_t spare_looks = 4;

/// So many bodies, with their tracks, fit in a core's own cache.
constexpr std::uint32_t fit_in_cache = 2048;

/// A fast body that has crossed this many cells alone moves up this many levels.
constexpr std::uint8_t lonely_cells_before_lift = 8;
constexpr int levels_per_lift = 3;

class PredictiveBackend final : public PhysicsBackend {
public:
    explicit PredictiveBackend(PhysicsScene& scene)
        : stage_(scene),
          budget_(scene.settings.max_events_per_tick > 0
                      ? scene.settings.max_events_per_tick
                      : base_events + events_per_body * scene.settings.max_bodies) {}

    void added(std::uint32_t index) override { bodies_.add(index); }
    void removing(std::uint32_t index) override { bodies_.remove(index); }
    void changed(std::uint32_t index, BodyChanges changes) override { bodies_.change(index, changes); }
    void gravity_changed() override { bodies_.change_gravity(); }
    void scenery_changed(const Rect& area) override {
        stage_.disturb(area);
        touches_.rouse(area);
    }

    void begin_tick() override {
        Progress& progress = stage_.progress;
        progress.step_end = stage_.now();
        progress.events = 0;
        progress.sensings = 0;
        progress.overloaded = false;
        touches_.begin_tick();
        bodies_.tune_grid();
    }

    void advance(double time) override {
        PhysicsClock& clock = stage_.scene.clock;
        while (stage_.outbox.empty()) {
            const double body_due = stage_.queue.first_time();
            const double due = std::min(body_due, springs_.due());
            if (stage_.progress.step_end < std::min(due, time)) {
                clock.now = std::max(clock.now, stage_.progress.step_end);
                resting_.step();
            } else if (due <= time) {
                clock.now = std::max(clock.now, due);
                due < body_due ? springs_.fire() : handle(stage_.queue.first_body());
            } else {
                clock.now = time;
                if (time == clock.tick_end) touches_.review();
                break;
            }
        }
        deliver();
    }

    Motion motion(std::uint32_t index) const override { return stage_.motion(index); }
    Footing footing(std::uint32_t index) const override { return bodies_.footing(index); }

    void publish() override {
        BodyStore& store = stage_.scene.bodies;
        const double now = stage_.now();
        for (const std::uint32_t index : store.live()) {
            const Track& track = stage_.tracks[index];
            if (!track.moving()) continue;
            // Most bodies are just where their paths say.
            Motion& motion = store[index].motion;
            if (track.centered && !track.held) {
                motion.position = track.path.position_at(now);
                motion.velocity = track.path.velocity_at(now);
                motion.angle = track.path.angle_at(now);
                motion.spin = track.path.spin;
            } else {
                motion = stage_.motion(index);
            }
            store.mark_moved(index);
        }
    }

    void each_near(const Rect& area, FunctionRef<void(std::uint32_t)> visit) override {
        for (const std::uint32_t index : stage_.grid.near(area)) visit(index);
    }

    Value save() const override { return save_memory(stage_, contacts_, touches_, springs_); }
    Result<> load(const Value& saved) override {
        return load_memory(saved, stage_, contacts_, touches_, springs_);
    }

private:
    void deliver() {
        Array<PhysicsEvent>& outbox = stage_.outbox;
        const std::uint32_t count = std::min(outbox.size(), PhysicsScene::max_events);
        for (const PhysicsEvent& event : outbox.span().first(count)) stage_.scene.events.push_back(event);
        std::shift_left(outbox.begin(), outbox.end(), count);
        outbox.resize(outbox.size() - count);
    }

    /// Starts to fetch what the next events will read: the track of one, and what the track of a sooner one
    /// names.
    void fetch_ahead() const {
        const auto fetch_track = [&](std::uint32_t body) {
            __builtin_prefetch(&stage_.tracks[body].path);
            __builtin_prefetch(&stage_.tracks[body].due);
        };
        const auto [soon, later] = stage_.queue.runners_up();
        fetch_track(later);
        const Track& track = stage_.tracks[soon];
        stage_.grid.fetch_around(track);
        if (track.partner >= lookout) return;
        fetch_track(track.partner);
        for (const std::uint32_t body : {soon, track.partner}) {
            const Body& stored = stage_.body(body);
            __builtin_prefetch(&stored.listening);
            __builtin_prefetch(&stored.elasticity);
            __builtin_prefetch(&stored.mass);
            __builtin_prefetch(&stage_.ledgers[body]);
        }
    }

    void handle(std::uint32_t body) {
        if (stage_.tracks.size() > fit_in_cache) fetch_ahead();
        const Track& track = stage_.tracks[body];
        const std::uint32_t partner = track.partner;
        if (track.due > stage_.now() || partner == the_solver) return sense(body);

        const bool is_stale = partner < lookout && stage_.tracks[partner].version != track.partner_version;
        if (partner == nobody || is_stale) {
            look_ahead(body);
        } else if (partner == lookout) {
            cross(body);
        } else {
            meet(body, partner);
        }
    }

    std::size_t look_ahead(std::uint32_t body) {
        const std::size_t neighbours = forecast_.look_ahead(body);
        if (stage_.progress.sensors > 0) stage_.expect_sensor(body, stage_.now());
        return neighbours;
    }

    /// Sensors have a budget of their own, so that they never cost a solid its motion.
    void sense(std::uint32_t body) {
        if (stage_.progress.sensors == 0) return stage_.expect_sensor(body, never);
        if (++stage_.progress.sensings <= std::max(budget_, base_events)) return touches_.sense(body);
        stage_.note_overload();
        stage_.expect_sensor(body, std::nextafter(stage_.scene.clock.tick_end, never));
    }

    /// Counts an event. False once the budget is spent.
    bool spend(const Track& track) {
        if (track.solid ? ++stage_.progress.events <= budget_ : ++stage_.progress.sensings <= budget_)
            return true;
        stage_.note_overload();
        return false;
    }

    void cross(std::uint32_t body) {
        const Track& track = stage_.tracks[body];
        const double now = stage_.now();
        if (!spend(track)) [[unlikely]] {
            stage_.progress.any_halted = true;
            if (!track.moving() || track.halted) return halt_around(body);
            if (++stage_.ledgers[body].strain > spare_looks) return stage_.halt(body);
        }
        stage_.grid.cross(body, now);
        if (track.solid && stage_.grid.has_evidence()) bodies_.tune_grid();
        const bool alone = look_ahead(body) == 0;
        if (!alone && track.lonely_cells == 0) return;

        stage_.tracks[body].lonely_cells = alone ? track.lonely_cells + 1 : 0;
        if (track.lonely_cells < lonely_cells_before_lift) return;
        stage_.tracks[body].lonely_cells = 0;
        const double travel = length(track.path.velocity_at(now)) * longest_step;
        if (travel > stage_.grid.cell_size(track)) refile(body, stage_.grid.lift(track) + levels_per_lift);
    }

    /// A body that stands cannot stop short, so those that it could not rule out do.
    void halt_around(std::uint32_t body) {
        for (const std::uint32_t other : stage_.grid.neighbours(body)) {
            if (stage_.tracks[other].solid) stage_.halt(other);
        }
        look_ahead(body);
    }

    void refile(std::uint32_t body, int lift) {
        stage_.grid.remove(body);
        stage_.grid.insert(body, stage_.now(), lift);
        stage_.alert(body);
    }

    void meet(std::uint32_t body, std::uint32_t other) {
        const Track& track = stage_.tracks[body];
        const bool blocked = track.halted || (other != the_map && stage_.tracks[other].halted);
        if (!spend(track) || blocked) [[unlikely]] {
            stage_.halt(body);
            stage_.halt(other);
            look_ahead(body);
            return;
        }

        const bool is_edge = other == the_map || track.edged || stage_.tracks[other].edged;
        impacts_.strike(stage_.pieces.couple(body, other), is_edge ? stage_.ledgers[body].piece : 0);
        const bool both = !stage_.is_wall(other);
        if (both) stage_.tracks[other].due = stage_.now();
        for (const std::uint32_t index : {body, both ? other : nobody}) {
            if (index == nobody) break;
            if (stage_.tracks[index].lifted) refile(index, 0);
            look_ahead(index);
        }
    }

    Stage stage_;
    std::uint64_t budget_;
    Contacts contacts_{stage_};
    Touches touches_{stage_};
    Springs springs_{stage_};
    Forecast forecast_{stage_, contacts_};
    Impacts impacts_{stage_, contacts_, springs_, touches_};
    Resting resting_{stage_, contacts_, springs_, forecast_, touches_};
    Bodies bodies_{stage_, contacts_, springs_, touches_};
};

}  // namespace
}  // namespace tw::detail::predictive

namespace tw::detail {

std::unique_ptr<PhysicsBackend> make_predictive_backend(PhysicsScene& scene) {
    return std::make_unique<predictive::PredictiveBackend>(scene);
}

}  // namespace tw::detail
