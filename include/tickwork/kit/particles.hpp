#pragma once

// Particles are only seen. They rewind with the world, but are not hashed or saved, and take no numbers from
// its generator.

#include <tickwork/core/fields.hpp>
#include <tickwork/render/draw_options.hpp>

namespace tw {

class Context;
class Game;
class World;

namespace topics {
/// Emits a burst of the emitter `word` at `point`.
inline constexpr Name burst = "burst";
}  // namespace topics

enum class ParticleShape : std::uint8_t { square, circle };

/// What `NAME.emitter.json` holds. Each range is a least and a greatest value.
struct EmitterSpec {
    /// Particles in a burst.
    std::int32_t count = 10;
    /// Particles a second from an `Emitter` component.
    double rate = 20;
    Vec2 life{0.5, 0.5};
    /// The size of the box in which they start.
    Vec2 area;
    Vec2 speed{20, 40};
    /// They leave within half of `spread` on each side of `direction`.
    double direction = -pi / 2;
    double spread = 2 * pi;
    Vec2 gravity;
    /// Each second leaves e to the power of minus this of the speed.
    double drag = 0;
    /// A range of radians a second, for sprites.
    Vec2 spin;
    /// Its animation is stretched over each particle's life. Without one, they are shapes.
    Name sprite;
    ParticleShape shape = ParticleShape::square;
    /// Of a shape, in pixels.
    double size = 2;
    /// This and the next two go from birth to death.
    Vec2 scale{1, 1};
    Vec2 opacity{1, 1};
    Color color;
    /// Left transparent, the colour does not change.
    Color end_color = transparent;
    Blend blend = Blend::alpha;
    std::int32_t layer = 1;

    static Description describe();
};

/// Streams particles from its entity. Those in flight stay behind when it moves or is destroyed.
struct Emitter {
    Name emitter;
    Vec2 offset;
    /// It streams only while its entity has all these flags.
    StateFlags when;
    bool active = true;
    /// The part of a particle that is due.
    double owed = 0;

    static constexpr std::string_view component_name = "emitter";
    static Description describe();
};

/// The part that gives a game particles. `make_game` adds it.
[[nodiscard]] Result<> add_particles(Game& game);

/// Adds or replaces an emitter from code.
[[nodiscard]] Result<> define_emitter(Context& context, std::string_view name, const EmitterSpec& spec);

/// Emits one burst, turned by `angle`. A burst for which the world has no room is left out.
[[nodiscard]] Result<> emit_particles(World& world, std::string_view emitter, Vec2 position,
                                      double angle = 0);

}  // namespace tw
