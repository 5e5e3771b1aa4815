// A crate-pushing puzzle with no files. Each move is an entity, so a save holds the moves to undo.

#include "crates.hpp"

#include <tickwork/tickwork.hpp>

#include <array>
#include <utility>

namespace crates {
namespace {

constexpr double cell_size = 20;
constexpr double slide_time = 0.08;
constexpr double fade_time = 0.6;

using Plan = std::array<std::string_view, 6>;

/// `#` is a wall, `.` a goal, `$` a crate and `@` the keeper.
constexpr std::array plans{
    Plan{"#######", "#     #", "#@ $ .#", "#     #", "#     #", "#######"},
    Plan{"########", "#   #  #", "#@$   .#", "# $ #  #", "#.     #", "########"},
    Plan{"#########", "##  .   #", "#  $#$  #", "#.  @ $ #", "#   #  .#", "#########"},
};

constexpr std::array<std::pair<std::string_view, tw::Vec2i>, 4> directions{
    {{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}}};

/// In the order they are drawn.
enum class Kind : std::uint8_t { wall, goal, crate, keeper };

/// Something on the board. Its picture slides after `cell`.
struct Piece {
    Kind kind = Kind::wall;
    tw::Vec2i cell;

    static constexpr std::string_view component_name = "piece";
    static tw::Description describe() {
        return tw::describe<Piece>(component_name)
            .field("kind", &Piece::kind, {.choices = {"wall", "goal", "crate", "keeper"}})
            .field("cell", &Piece::cell);
    }
};

/// A step that the keeper took.
struct Move {
    std::uint32_t number = 0;
    tw::Vec2i step;
    tw::Entity pushed;

    static constexpr std::string_view component_name = "move";
    static tw::Description describe() {
        return tw::describe<Move>(component_name)
            .field("number", &Move::number)
            .field("step", &Move::step)
            .field("pushed", &Move::pushed);
    }
};

tw::Vec2 center_of(tw::Vec2i cell) {
    return cell.as<double>() * cell_size;
}

tw::Entity piece_at(const tw::World& world, Kind kind, tw::Vec2i cell) {
    tw::Entity found;
    world.each<Piece>([&](tw::Entity entity, const Piece& piece) {
        if (piece.kind == kind && piece.cell == cell) found = entity;
    });
    return found;
}

bool is_solved(const tw::World& world) {
    bool all_stowed = true;
    world.each<Piece>([&](tw::Entity, const Piece& piece) {
        if (piece.kind == Kind::crate && !piece_at(world, Kind::goal, piece.cell)) all_stowed = false;
    });
    return all_stowed;
}

tw::Result<> slide(tw::World& world, tw::Entity entity, tw::Vec2i step) {
    TW_LET(piece, world.get<Piece>(entity));
    piece->cell += step;
    TW_TRY(
        world.tween(entity, {.to = center_of(piece->cell), .duration = slide_time, .ease = tw::Ease::out}));
    return {};
}

tw::Result<> walk(tw::World& world, tw::Vec2i step) {
    const tw::Entity keeper = world.named("keeper");
    TW_LET(piece, world.get<Piece>(keeper));
    const tw::Vec2i ahead = piece->cell + step;
    const tw::Entity crate = piece_at(world, Kind::crate, ahead);
    const tw::Vec2i needed = crate ? ahead + step : ahead;
    if (piece_at(world, Kind::wall, needed) || piece_at(world, Kind::crate, needed)) return {};

    TW_TRY(world.create(Move{.number = world.count<Move>() + 1, .step = step, .pushed = crate}));
    TW_TRY(slide(world, keeper, step));
    if (crate) {
        TW_TRY(slide(world, crate, step));
        world.play("stock:click");
    }
    return world.variables().add("moves", 1);
}

tw::Result<> undo(tw::World& world) {
    tw::Entity last;
    world.each<Move>([&](tw::Entity entity, const Move& move) {
        if (move.number == world.count<Move>()) last = entity;
    });
    if (!last) return {};

    const Move move = *world.find<Move>(last);
    world.destroy(last);
    TW_TRY(slide(world, world.named("keeper"), -move.step));
    if (move.pushed) TW_TRY(slide(world, move.pushed, -move.step));
    return world.variables().add("moves", -1);
}

tw::Result<> put(tw::World& world, char sign, tw::Vec2i cell) {
    const auto spawn = [&](Kind kind, const tw::Shape& shape, std::uint32_t rgb) -> tw::Result<> {
        const tw::Visual visual{.color = tw::Color::rgb(rgb), .layer = std::to_underlying(kind)};
        const std::string_view name = kind == Kind::keeper ? "keeper" : "";
        TW_TRY(world.spawn({.name = name, .position = center_of(cell), .shape = shape}, Piece{kind, cell},
                           visual));
        return {};
    };
    switch (sign) {
        case '#': return spawn(Kind::wall, tw::Box{18, 18}, 0x4a5070);
        case '.': return spawn(Kind::goal, tw::Box{18, 18}, 0x2f6b4f);
        case '$': return spawn(Kind::crate, tw::Box{14, 14}, 0xd9a05b);
        case '@': return spawn(Kind::keeper, tw::Circle{7}, 0xff6347);
        default: return {};
    }
}

tw::Result<> caption(tw::Game& game, std::string_view text, double y, double size = 0) {
    TW_TRY(tw::spawn_text(game.world(), text, {game.size().x / 2.0, y},
                          {.size = size, .align = tw::TextAlign::center}));
    return {};
}

tw::Result<> lay_out(tw::Game& game) {
    tw::World& world = game.world();
    const Plan& plan = plans.at(static_cast<std::size_t>(game.variables().number("level")) - 1);
    const tw::Vec2i size = tw::Vector{plan[0].size(), plan.size()}.as<int>();
    for (int row = 0; row < size.y; ++row) {
        for (int column = 0; column < size.x; ++column) TW_TRY(put(world, plan[row][column], {column, row}));
    }
    TW_TRY(world.spawn({.position = center_of(size - tw::Vec2i{1, 1}) / 2}, tw::Camera{}));
    TW_TRY(world.variables().add("moves", 0));
    TW_TRY(caption(game, "Level {level}   Moves {moves}", 8));
    return caption(game, "U undo   N restart   K save   L load", 162);
}

tw::Result<> play(tw::Game& game) {
    tw::World& world = game.world();
    const tw::Input& input = game.input();
    if (input.pressed("restart")) game.restart();
    if (input.pressed("save")) game.save_later();
    if (input.pressed("load")) game.load_later();
    if (game.changing_scene()) return {};

    if (input.pressed("undo")) TW_TRY(undo(world));
    for (const auto& [action, step] : directions) {
        if (input.pressed(action)) TW_TRY(walk(world, step));
    }
    // The last crate is seen to arrive.
    if (is_solved(world)) TW_TRY(world.post({.topic = "solved"}, {.delay = slide_time}));
    return {};
}

tw::Result<> go_on(tw::Game& game) {
    if (game.changing_scene() || !is_solved(game.world())) return {};
    const bool was_last = game.variables().number("level") == plans.size();
    game.world().play("stock:win");
    game.go_to(was_last ? "won" : "board", {.fade = fade_time});
    return was_last ? tw::Result<>() : game.variables().add("level", 1);
}

tw::Result<> congratulate(tw::Game& game) {
    return caption(game, "All stowed!", 80, 16);
}

}  // namespace

tw::GameSettings settings() {
    return {.title = "Crates",
            .background = tw::Color::rgb(0x1b1b2b),
            .world = {.physics = "null"},
            .start = "board",
            .variables = tw::Value::Object{{"level", 1}}};
}

tw::Result<> set_up(tw::Game& game) {
    TW_TRY(game.define<Piece>());
    TW_TRY(game.define<Move>());

    tw::Controls& controls = game.mapper().controls();
    TW_TRY(controls.bind("undo", {"u", "backspace", "pad_east"}));
    TW_TRY(controls.bind("restart", {"n", "pad_north"}));
    TW_TRY(controls.bind("save", {"k"}));
    TW_TRY(controls.bind("load", {"l"}));

    game.context().on("solved", [&game] { game.check(go_on(game)); });
    TW_TRY(game.scenes().add("board", {.hooks = {.enter = lay_out, .execute = play}}));
    return game.scenes().add("won", {.hooks = {.enter = congratulate}});
}

}  // namespace crates
