#pragma once

// What the manual's fragments of C++ take for granted. They are only compiled, so nothing here is defined.

#include <tickwork/assets/character.hpp>
#include <tickwork/assets/file.hpp>
#include <tickwork/assets/json.hpp>
#include <tickwork/audio/mixer.hpp>
#include <tickwork/physics/arcade.hpp>
#include <tickwork/render/canvas.hpp>
#include <tickwork/render/map_drawing.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/tickwork.hpp>

#include <print>

#if __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#include <tickwork/platform/gpu_renderer.hpp>

extern SDL_Window* window;
extern SDL_Renderer* sdl_renderer;
extern SDL_FRect where;
#endif

struct Host {
    [[nodiscard]] bool running() const;
    [[nodiscard]] std::span<const tw::InputEvent> events() const;
    [[nodiscard]] double seconds_since_last_frame() const;
};

extern Host host;
extern tw::Game game, other;
extern tw::World world;
extern tw::Assets assets;
extern tw::InputMapper mapper;
extern tw::DrawList list;
extern tw::Renderer& renderer;
extern tw::Canvas canvas;
extern tw::Affine camera;
extern std::shared_ptr<const tw::Map> map;
extern std::filesystem::path path;
extern std::vector<tw::Scanline> rows;
extern std::map<std::int64_t, tw::PlayerFrame> received;
extern tw::Vec2 from, to, crate_position;
extern double seconds;
extern int late_by;
extern bool running;

void jump();
void charge();
void draw_scene(tw::DrawList& list);
void walk_along(std::span<const tw::Vec2> steps, std::size_t count);
