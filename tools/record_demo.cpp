// Plays a platformer to its end by searching, and writes the run as a replay:
//
//     ./dev build record_demo && build/release/bin/record_demo examples/platformer
//     examples/platformer/demo.replay
//
// It is a beam search over short bursts of input, led by a rough distance to the level's door. It takes no
// damage.
#include <tickwork/app/app.hpp>
#include <tickwork/assets/tile_edits.hpp>
#include <tickwork/game/replay.hpp>
#include <tickwork/kit/kit.hpp>
#include <tickwork/world/world.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <print>
#include <set>

namespace {

using namespace tw;

constexpr int burst_ticks = 8;
constexpr int most_bursts = 600;
constexpr std::size_t beam_width = 48;
constexpr int closing_ticks = 150;

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(std::string(result.error().text()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

struct Buttons {
    Vec2i move;
    bool jump = false;
    bool confirm = false;

    friend bool operator==(const Buttons&, const Buttons&) = default;
};

constexpr std::array<Buttons, 8> choices{
    {{{1, 0}}, {{-1, 0}}, {{0, 0}}, {{0, -1}}, {{1, 0}, true}, {{-1, 0}, true}, {{0, 0}, true}, {{0, 1}}}};

void press(Game& game, const Buttons& buttons) {
    const Actions& actions = *game.input().actions();
    InputFrame frame;
    PlayerFrame& now = frame.players[0];
    const auto hold = [&](Name action, bool held) { now.held |= held ? actions.find(action)->bit() : 0; };
    hold("move", buttons.move != Vec2i{});
    hold("jump", buttons.jump);
    hold("confirm", buttons.confirm);
    now.vectors[actions.find("move")->vector_index] =
        (buttons.move * PlayerFrame::vector_unit).as<std::int16_t>();
    const std::uint64_t before = game.input().frame().players[0].held;
    now.pressed = now.held & ~before;
    now.released = before & ~now.held;
    must(game.step(frame));
}

template <class T>
Entity first_with(World& world) {
    Entity found;
    world.each<T>([&](Entity entity, const T&) { found = found ? found : entity; });
    return found;
}

/// Steps from each cell to the door, for something that can rise only near ground.
class Distances {
public:
    explicit Distances(World& world) : world_(world), grid_(world.map()->grid) {
        std::deque<Vec2i> queue{grid_.cell_at(world.position(first_with<Door>(world)))};
        steps_[key(queue.front())] = 0;
        for (; !queue.empty(); queue.pop_front()) {
            const Vec2i to = queue.front();
            for (const Vec2i step : {Vec2i{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                const Vec2i from = to - step;
                if (!world.map()->cells.contains(from) || solid(from) || steps_.contains(key(from))) continue;
                if (step.y <= 0 && !near_ground(to, step.y < 0 ? 1 : 5)) continue;
                steps_[key(from)] = steps_[key(to)] + 1;
                queue.push_back(from);
            }
        }
    }

    /// In cells, by way of the best neighbouring cell.
    [[nodiscard]] double from(Vec2 position) const {
        double least = 1e6;
        for (const Vec2i step : {Vec2i{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const Vec2i cell = grid_.cell_at(position) + step;
            const auto found = steps_.find(key(cell));
            if (found == steps_.end()) continue;
            least = std::min(least,
                             found->second + length(grid_.cell_center(cell) - position) / grid_.tile_size.x);
        }
        return least;
    }

private:
    static std::pair<int, int> key(Vec2i cell) { return {cell.x, cell.y}; }
    [[nodiscard]] bool solid(Vec2i cell) const {
        return world_.physics().scenery().contains(grid_.cell_center(cell) - Vec2{0, 4});
    }
    [[nodiscard]] bool near_ground(Vec2i cell, int columns) const {
        for (std::uint32_t layer = 0; layer < world_.map()->layers.size(); ++layer) {
            const Cell under = world_.map()->layers[layer].cells.at(cell + Vec2i{0, 1});
            if (world_.map()->tile_properties(under)["ladder"].boolean() == true) return true;
        }
        for (int aside = -columns; aside <= columns; ++aside) {
            const Vec2 top = grid_.cell_center(cell + Vec2i{aside, 0});
            if (world_.physics().cast_ray(top, top + Vec2{0, 3.6 * grid_.tile_size.y})) return true;
        }
        return false;
    }

    World& world_;
    const MapGrid& grid_;
    std::map<std::pair<int, int>, int> steps_;
};

struct Attempt {
    std::shared_ptr<GameSnapshot> moment;
    std::vector<Buttons> bursts;
    double fuss = 0;
    double score = 0;
};

/// Leaves the game at the moment the door opens, and returns each tick's input up to it.
std::vector<Buttons> finish_level(Game& game) {
    World& world = game.world();
    const Entity hero = first_with<Avatar>(world);
    const Entity door = first_with<Door>(world);
    const Distances distances(world);
    std::vector<Attempt> beam{{std::make_shared<GameSnapshot>(must(game.snapshot()))}};

    for (int burst = 0; burst < most_bursts; ++burst) {
        // The best attempt for each place, so that the beam stays spread out.
        std::map<std::tuple<int, int, bool>, Attempt> best;
        for (const Attempt& parent : beam) {
            for (const Buttons& buttons : choices) {
                must(game.restore(*parent.moment));
                for (int tick = 0; tick < burst_ticks; ++tick) press(game, buttons);
                const Mortal& mortal = *world.find<Mortal>(hero);
                if (mortal.points < mortal.full) continue;

                Attempt attempt{.bursts = parent.bursts, .fuss = parent.fuss + (buttons.jump ? 0.1 : 0)};
                if (!parent.bursts.empty() && parent.bursts.back() != buttons) attempt.fuss += 0.1;
                attempt.bursts.push_back(buttons);
                if (world.find<Door>(door)->open) return attempt.bursts;

                const Vec2 at = world.position(hero);
                const double left = world.count<Pickup>() + 2.0 * world.count<Mortal>();
                attempt.score = distances.from(at) + 2 * left + attempt.fuss;
                Attempt& rival = best[{static_cast<int>(at.x / 14), static_cast<int>(at.y / 14),
                                       world.flags(hero).has(StateFlag::grounded)}];
                if (rival.moment && rival.score <= attempt.score) continue;
                attempt.moment = rival.moment ? rival.moment : std::make_shared<GameSnapshot>();
                must(game.snapshot(*attempt.moment));
                rival = std::move(attempt);
            }
        }
        beam.clear();
        for (auto& [place, attempt] : best) beam.push_back(std::move(attempt));
        std::ranges::stable_sort(beam, {}, &Attempt::score);
        beam.resize(std::min(beam.size(), beam_width));
        if (beam.empty()) break;
    }
    if (!beam.empty()) must(game.restore(*beam.front().moment));
    throw std::runtime_error(
        std::format("stuck at ({}, {})", world.position(hero).x, world.position(hero).y));
}

std::vector<Buttons> find_run(const std::filesystem::path& folder) {
    GameSettings settings = must(GameSettings::read(folder));
    settings.rewind = 0;
    const auto game = must(make_game(settings));
    must(game->start());
    std::vector<Buttons> run;
    const auto wait = [&](int ticks, Buttons buttons = {}) {
        for (int tick = 0; tick < ticks; ++tick) press(*game, run.emplace_back(buttons));
    };
    const auto in_level = [&] {
        return first_with<Door>(game->world()) && first_with<Avatar>(game->world());
    };

    if (!in_level()) {
        wait(45);
        wait(1, {.confirm = true});
        wait(45);
    }
    for (std::set<Name> finished; in_level() && finished.insert(game->scene()).second;) {
        wait(20);
        for (const Buttons& burst : finish_level(*game)) run.insert(run.end(), burst_ticks, burst);
        std::println("{} is finished at tick {}", game->context().vocabulary().text(game->scene()),
                     run.size());
        for (const Name level = game->scene(); game->scene() == level;) wait(1);
    }
    wait(closing_ticks);
    return run;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: record_demo GAME OUT.replay");
    const auto game = must(open_game(argv[1]));
    must(game->record(0));
    must(game->start());
    for (const Buttons& buttons : find_run(argv[1])) press(*game, buttons);
    must(must(game->recording()).write(argv[2]));
} catch (const std::exception& error) {
    std::println(stderr, "{}", error.what());
    return 1;
}
