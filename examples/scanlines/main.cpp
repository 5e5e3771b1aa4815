// Two effects that give each row of the screen its own line through an image: a sky that ripples, and a floor
// that recedes. The arrows drive over it.

#include <tickwork/app/app.hpp>
#include <tickwork/render/canvas.hpp>
#include <tickwork/render/draw_list.hpp>

#include <array>

namespace {

constexpr tw::Vec2i screen{320, 180};
constexpr int horizon = 84;
constexpr double eye_height = 22;
constexpr double focal_length = 160;

tw::Result<tw::Canvas> paint_sky() {
    TW_LET(sky, tw::Canvas::create({screen.x, horizon}));
    tw::DrawList list;
    list.begin(sky.size());
    constexpr std::array bands{0x2c2050U, 0x3d2c66U, 0x62387aU, 0x964682U, 0xcf5f7cU, 0xf28a70U};
    double top = 0;
    for (const std::uint32_t band : bands) {
        list.rectangle({0, top, screen.x, horizon}, {.color = tw::Color::rgb(band)});
        top += 1.0 * horizon / bands.size();
    }
    list.circle({160, 74}, 28, {.color = tw::Color::rgb(0xfff0a8)});
    list.text("SCANLINES", {.position = {160, 2},
                            .size = 24,
                            .align = tw::TextAlign::center,
                            .outline = tw::Color::rgb(0x1d1428)});
    TW_TRY(sky.draw(list));
    return std::move(sky);
}

tw::Result<tw::Canvas> paint_floor() {
    TW_LET(floor, tw::Canvas::create({32, 32}, tw::Color::rgb(0x2a6a94)));
    floor.fill({0, 0, 16, 16}, tw::Color::rgb(0x94ece2));
    floor.fill({16, 16, 16, 16}, tw::Color::rgb(0x94ece2));
    return std::move(floor);
}

void draw_sky(tw::DrawList& list, const tw::Image& sky, double seconds, double heading) {
    std::array<tw::Scanline, horizon> rows;
    for (double y = 0.5; tw::Scanline& row : rows) {
        const double ripple = 3 * tw::sin(y / 5 + seconds * 4);
        row.start = {ripple + heading / tw::pi * screen.x, y++};
    }
    list.scanlines(sky, {0, 0, screen.x, horizon}, rows);
}

void draw_floor(tw::DrawList& list, const tw::Image& floor, tw::Vec2 position, double heading) {
    const tw::Vec2 ahead = tw::rotated({0, -1}, heading);
    std::array<tw::Scanline, screen.y - horizon> rows;
    for (double below_horizon = 1; tw::Scanline& row : rows) {
        const double distance = eye_height * focal_length / below_horizon;
        row.step = tw::perpendicular(ahead) * (distance / focal_length);
        row.start = position + ahead * distance - row.step * (screen.x / 2.0);
        row.tint.a = static_cast<std::uint8_t>(std::min(255.0, 5 * below_horizon++));
    }
    list.scanlines(floor, {0, horizon, screen.x, screen.y - horizon}, rows);
}

tw::Result<> set_up(tw::Game& game) {
    TW_LET(sky, paint_sky());
    TW_LET(floor, paint_floor());
    TW_LET(driver, game.world().spawn());

    game.on_tick([&game, driver] {
        tw::World& world = game.world();
        const tw::Vec2 move = game.input().vector("move");
        const double heading = world.angle(driver) + move.x * 0.03;
        const tw::Vec2 step = tw::rotated({0, move.y * 2 - 0.7}, heading);
        return world.move_to(driver, world.position(driver) + step, heading);
    });
    game.on_draw([&game, driver, sky = tw::share(tw::Image(sky.view())),
                  floor = tw::share(tw::Image(floor.view()))](tw::DrawList& list) {
        const tw::World& world = game.world();
        draw_sky(list, *sky, world.time(), world.angle(driver));
        draw_floor(list, *floor, world.position(driver), world.angle(driver));
    });
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    return tw::run(argc, argv, {.title = "Scanlines", .size = screen, .background = tw::Color::rgb(0x62387a)},
                   set_up);
}
