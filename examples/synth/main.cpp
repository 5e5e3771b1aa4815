// A keyboard for the synth. The keys from A to K play an octave, left and right choose the instrument, and
// Space starts and stops a tune. The picture is the instrument's own samples, pulled from a second mixer.

#include <tickwork/app/app.hpp>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/input/mapper.hpp>
#include <tickwork/render/draw_list.hpp>

#include <array>

namespace {

using enum tw::Waveform;

constexpr double middle_c = 261.63;
constexpr tw::Color ink = tw::Color::rgb(0x1d1428);
constexpr tw::Color ivory = tw::Color::rgb(0xf4ecd8);
constexpr tw::Color glow = tw::Color::rgb(0x94ece2);
constexpr tw::Rect scope{24, 28, 272, 64};

/// One for each semitone. Each is the name of both an action and its key.
constexpr std::array<std::string_view, 13> keys{"a", "w", "s", "e", "d", "f", "t",
                                                "g", "y", "h", "u", "j", "k"};
constexpr std::string_view black_keys = "wetyu";

struct Instrument {
    std::string_view name;
    tw::SynthPatch patch;
};

constexpr std::array<Instrument, 6> instruments{{
    {"thin square", {.wave = square, .duty = 0.25, .release = 0.2}},
    {"triangle", {.wave = triangle, .release = 0.3}},
    {"saw", {.wave = saw, .release = 0.2}},
    {"sine with vibrato",
     {.wave = sine,
      .release = 0.6,
      .sweep = 0.4,
      .sweep_time = 0.08,
      .sweep_mode = tw::SweepMode::to_and_fro}},
    {"resonant saw",
     {.wave = saw,
      .level = 0.11,
      .release = 0.3,
      .filter = tw::FilterKind::low_pass,
      .cutoff = 3000,
      .resonance = 6,
      .cutoff_sweep = -40}},
    {"noise", {.wave = noise, .sustain = 0.3, .release = 0.2}},
}};

tw::Result<tw::Sound> compose_tune() {
    return tw::Sound::from_tune({
        .tempo = 126,
        .tracks = {{{.duty = 0.25, .level = 0.1, .pan = -0.3},
                    "(c5/16 g4 e5 g4)*4 (c5 a4 e5 a4)*4 (c5 a4 f5 a4)*4 (d5 b4 g5 b4)*4"},
                   {{.wave = triangle, .level = 0.2}, "(c3/4)*4 (a2)*4 (f2)*4 (g2)*4"},
                   {{.wave = noise, .level = 0.06, .sustain = 0}, "(r/8 c7)*16"}},
    });
}

/// The first hundredths of a second of a sound, as a line across the scope.
tw::Result<std::vector<tw::Vec2>> trace(const tw::Sound& sound) {
    constexpr int frames = 816;
    constexpr double magnified = 110;
    TW_LET(mixer, tw::Mixer::make());
    TW_TRY(mixer->play(sound));
    std::array<float, frames * tw::Mixer::channels> samples{};
    mixer->render(samples);
    std::vector<tw::Vec2> points(frames);
    for (int frame = 0; frame < frames; ++frame) {
        const double left = samples[frame * tw::Mixer::channels];
        points[frame] = {scope.x + scope.width * frame / frames, scope.center().y - left * magnified};
    }
    return points;
}

std::size_t chosen(const tw::Game& game) {
    return static_cast<std::size_t>(game.variables().number("instrument"));
}

tw::Result<> perform(tw::Game& game) {
    const tw::Input& input = game.input();
    tw::World& world = game.world();
    for (double semitone = 0; const std::string_view key : keys) {
        if (input.pressed(key))
            world.play(instruments[chosen(game)].name, {.pitch = tw::pow(2, semitone / 12)});
        ++semitone;
    }
    if (input.pressed("tune")) TW_TRY(world.set_music(world.music() == "tune" ? "" : "tune"));
    const std::size_t step = input.pressed("next")       ? 1
                             : input.pressed("previous") ? instruments.size() - 1
                                                         : 0;
    return game.variables().set("instrument",
                                static_cast<std::int64_t>((chosen(game) + step) % instruments.size()));
}

void draw_keys(tw::DrawList& list, const tw::Input& input, bool black) {
    constexpr double pitch = 34;
    double x = scope.x;
    for (const std::string_view key : keys) {
        const bool is_black = black_keys.contains(key);
        const tw::Rect area = is_black ? tw::Rect{x - 11, 100, 20, 36} : tw::Rect{x, 100, pitch - 2, 60};
        if (!is_black) x += pitch;
        if (is_black != black) continue;
        const tw::Color resting = black ? ink : ivory;
        list.rectangle(area, {.color = input.held(key) ? glow : resting});
        list.text(key, {.position = {area.center().x, area.bottom() - 14},
                        .align = tw::TextAlign::center,
                        .color = black && !input.held(key) ? ivory : ink});
    }
}

tw::Result<> set_up(tw::Game& game) {
    tw::Controls& controls = game.mapper().controls();
    for (const std::string_view key : keys) TW_TRY(controls.bind(key, {key}));
    TW_TRY(controls.bind("previous", {"left"}));
    TW_TRY(controls.bind("next", {"right"}));
    TW_TRY(controls.bind("tune", {"space"}));

    std::vector<std::vector<tw::Vec2>> traces;
    for (auto [name, patch] : instruments) {
        patch.frequency = middle_c;
        TW_LET(sound, tw::Sound::from_patch(patch));
        TW_LET(points, trace(sound));
        traces.push_back(std::move(points));
        TW_TRY(game.context().sounds.add(name, sound));
    }
    TW_LET(tune, compose_tune());
    TW_TRY(game.context().sounds.add("tune", tune));

    game.on_tick(perform);
    game.on_draw([&game, traces](tw::DrawList& list) {
        list.text(instruments[chosen(game)].name,
                  {.position = {160, 10}, .align = tw::TextAlign::center, .color = glow});
        list.rectangle(scope, {.color = ink});
        list.polyline(traces[chosen(game)], {.color = glow});
        draw_keys(list, game.input(), false);
        draw_keys(list, game.input(), true);
        list.text("Left, Right: instrument    Space: tune",
                  {.position = {160, 164}, .align = tw::TextAlign::center, .color = ivory});
    });
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    return tw::run(argc, argv, {.title = "Synth", .background = tw::Color::rgb(0x3d2c66)}, set_up);
}
