// The world keeps only when and where each burst began. A particle's place follows from its burst's seed and
// age, so it costs nothing in a tick, and a snapshot does not grow with the number of particles.

#include <tickwork/kit/particles.hpp>
#include <tickwork/render/draw_list.hpp>
#include <tickwork/world/drawing.hpp>

#include "drag_flight.hpp"
#include "spec_cache.hpp"

namespace tw {
namespace {

using Emitters = detail::SpecCache<EmitterSpec>;

constexpr std::string_view emitter_kind = "emitter";
constexpr Name attachment_key = "particles";
constexpr double most_in_burst = 10000;
constexpr double longest_life = 600;
constexpr double largest_setting = 1e6;
constexpr std::uint32_t least_bursts = 256;

struct Burst {
    Name emitter;
    Vec2 origin;
    double born = 0;
    std::uint32_t seed = 0;
    std::int32_t count = 0;
    float angle = 0;
    /// Its particles were born over this many seconds before `born`.
    float period = 0;
};

struct Particles {
    std::shared_ptr<Emitters> emitters;
    Array<Burst> bursts;
    std::uint32_t& seeds;

    void add(const World& world, Burst burst) {
        if (bursts.full() || burst.count <= 0) return;
        burst.born = world.time(Clock::animation);
        burst.seed = ++seeds;
        bursts.push_back(burst);
    }
};

Particles& particles_of(const World& world) {
    return *world.attachment<Particles>(attachment_key);
}

Result<EmitterSpec> compile_emitter(const Document& document, Vocabulary& vocabulary) {
    EmitterSpec spec;
    // A range may be written as one number.
    Value fields = document.value;
    for (auto& [key, value] : *fields.object()) {
        const bool is_range =
            key == "life" || key == "speed" || key == "spin" || key == "scale" || key == "opacity";
        if (is_range && value.number()) {
            const std::uint32_t line = value.line;
            value = Value::List{value, value};
            value.line = line;
        }
    }
    TW_TRY(EmitterSpec::describe().write(&spec, fields, vocabulary, document.file));
    return spec;
}

void stream(World& world, double seconds) {
    Particles& particles = particles_of(world);
    const double now = world.time(Clock::animation);
    const auto over = std::ranges::remove_if(particles.bursts, [&](const Burst& burst) {
        const EmitterSpec* const spec = particles.emitters->find(burst.emitter);
        return !spec || now - seconds - burst.born > std::max(spec->life.x, spec->life.y);
    });
    particles.bursts.resize(particles.bursts.size() - static_cast<std::uint32_t>(over.size()));

    world.each<Emitter>([&](Entity entity, Emitter& emitter) {
        if (!emitter.active || !emitter.emitter || !world.flags(entity).has(emitter.when)) return;
        const Result<const EmitterSpec*> spec = particles.emitters->require(emitter.emitter);
        if (!world.check(spec)) return;
        const double due = std::min(most_in_burst, std::max(0.0, emitter.owed + (*spec)->rate * seconds));
        emitter.owed = due - std::floor(due);
        if (due < 1) return;
        const Affine pose = world.world_pose(entity);
        particles.add(world, {.emitter = emitter.emitter,
                              .origin = pose.point(emitter.offset),
                              .count = static_cast<std::int32_t>(due),
                              .angle = static_cast<float>(atan2(pose.x_axis.y, pose.x_axis.x)),
                              .period = static_cast<float>(seconds)});
    });
}

Color color_at(const EmitterSpec& spec, double progress) {
    if (spec.end_color == transparent) return spec.color;
    const auto channel = [&](std::uint8_t Color::* part) {
        return static_cast<std::uint8_t>(mix<double>(spec.color.*part, spec.end_color.*part, progress));
    };
    return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

void draw_particle(DrawList& list, const EmitterSpec& spec, const SpriteClip* clip, Vec2 position,
                   double angle, double progress) {
    const double scale = mix(spec.scale.x, spec.scale.y, progress);
    const double opacity = mix(spec.opacity.x, spec.opacity.y, progress);
    const Color color = color_at(spec, progress);
    if (clip) {
        const SpriteFrame& frame = clip->frame_at(progress * clip->animation->period());
        if (frame.source.empty()) return;
        list.sprite(clip->image(), {.position = position,
                                    .source = frame.source,
                                    .pivot = frame.source_pivot(),
                                    .scale = {scale, scale},
                                    .angle = angle,
                                    .tint = color,
                                    .opacity = opacity,
                                    .blend = spec.blend,
                                    .layer = spec.layer});
        return;
    }
    const ShapeOptions options{.color = color, .opacity = opacity, .blend = spec.blend, .layer = spec.layer};
    const double size = spec.size * scale;
    if (spec.shape == ParticleShape::circle) {
        list.circle(position, size / 2, options);
    } else {
        list.rectangle(Rect::around(position, {size, size}), options);
    }
}

void draw_burst(DrawList& list, const Burst& burst, const EmitterSpec& spec, const SpriteClip* clip,
                double now) {
    Random random(Random(burst.seed).next());
    for (int index = 0; index < burst.count; ++index) {
        // Every particle draws all its numbers, so that none changes when another dies.
        const double age = now - burst.born + burst.period * random.uniform();
        const double life = random.uniform(spec.life.x, spec.life.y);
        const Vec2 start{spec.area.x * random.uniform(-0.5, 0.5), spec.area.y * random.uniform(-0.5, 0.5)};
        const double heading = spec.direction + burst.angle + spec.spread * random.uniform(-0.5, 0.5);
        const double speed = random.uniform(spec.speed.x, spec.speed.y);
        const double spin = random.uniform(spec.spin.x, spec.spin.y);
        if (age < 0 || age >= life) continue;

        const Vec2 flown =
            detail::DragFlight(spec.drag, age).distance(rotated({speed, 0}, heading), spec.gravity);
        draw_particle(list, spec, clip, burst.origin + start + flown, spin * age, age / life);
    }
}

void draw_particles(const World& world, DrawList& list, const WorldView& view) {
    const Particles& particles = particles_of(world);
    const double rate = world.paused(Clock::animation) ? 0 : world.clock_scale(Clock::animation);
    const double now = world.time(Clock::animation) - (1 - view.alpha) * rate / world.options().tick_rate;
    for (const Burst& burst : particles.bursts) {
        // Particles give way before the rest of the picture has to.
        if (list.usage().max_commands + burst.count > list.limits().max_commands / 8 * 7) break;
        if (const EmitterSpec* const spec = particles.emitters->find(burst.emitter)) {
            draw_burst(list, burst, *spec, world.context().assets.find_sprite(spec->sprite), now);
        }
    }
}

}  // namespace

Description EmitterSpec::describe() {
    const auto bounded = [](const char* doc) {
        return FieldOptions{.doc = doc, .min = -largest_setting, .max = largest_setting};
    };
    const auto positive = [](const char* doc) {
        return FieldOptions{.doc = doc, .min = 0, .max = largest_setting};
    };
    return tw::describe<EmitterSpec>(emitter_kind, "How particles look and fly.")
        .field("count", &EmitterSpec::count, {.doc = "Particles in a burst.", .min = 0, .max = most_in_burst})
        .field("rate", &EmitterSpec::rate,
               {.doc = "Particles a second in a stream.", .min = 0, .max = largest_setting})
        .field("life", &EmitterSpec::life, {.doc = "A range of seconds.", .min = 0, .max = longest_life})
        .field("area", &EmitterSpec::area, positive("The size of the box in which they start."))
        .field("speed", &EmitterSpec::speed, bounded("A range of pixels a second."))
        .field("direction", &EmitterSpec::direction, bounded("In radians. A stream turns with its entity."))
        .field("spread", &EmitterSpec::spread,
               {.doc = "The width of their fan, in radians.", .min = 0, .max = 7})
        .field("gravity", &EmitterSpec::gravity, bounded("Pixels a second squared."))
        .field("drag", &EmitterSpec::drag, positive("Each second leaves exp(-drag) of the speed."))
        .field("spin", &EmitterSpec::spin, bounded("A range of radians a second."))
        .field("sprite", &EmitterSpec::sprite,
               {.doc = "Its animation is stretched over a particle's life.", .refers = "sprite"})
        .field("shape", &EmitterSpec::shape, {.doc = "Without a sprite.", .choices = {"square", "circle"}})
        .field("size", &EmitterSpec::size, positive("Of the shape, in pixels."))
        .field("scale", &EmitterSpec::scale,
               {.doc = "At birth and at death.", .min = 0, .max = largest_setting})
        .field("opacity", &EmitterSpec::opacity, {.doc = "At birth and at death.", .min = 0, .max = 1})
        .field("color", &EmitterSpec::color, {.doc = "At birth."})
        .field("end_color", &EmitterSpec::end_color, {.doc = "At death; by default the same."})
        .field("blend", &EmitterSpec::blend,
               {.doc = "How they are mixed with what is under them.",
                .choices = {"alpha", "add", "multiply", "screen"}})
        .field("layer", &EmitterSpec::layer, {.doc = "Higher is drawn later."});
}

Description Emitter::describe() {
    return tw::describe<Emitter>(component_name, "Streams particles.")
        .field("emitter", &Emitter::emitter,
               {.doc = "The name of an emitter spec.", .refers = std::string(emitter_kind)})
        .field("offset", &Emitter::offset, {.doc = "From the entity's position."})
        .field("when", &Emitter::when, {.doc = "It streams only while its entity has these flags."})
        .field("active", &Emitter::active, {.doc = "Whether it streams."})
        .field("owed", &Emitter::owed, {.min = 0, .max = 1, .internal = true});
}

Result<> define_emitter(Context& context, std::string_view name, const EmitterSpec& spec) {
    const Description description = EmitterSpec::describe();
    TW_TRY(description.validate(&spec));
    TW_TRY(context.assets.add_document(emitter_kind, name, description.read(&spec, context.vocabulary())));
    TW_TRY(context.vocabulary().resolve(emitter_kind, name));
    return {};
}

Result<> emit_particles(World& world, std::string_view emitter, Vec2 position, double angle) {
    auto* const particles = world.attachment<Particles>(attachment_key);
    if (!particles) return fail(ErrorCode::invalid_state, "only the world of a game has particles");
    if (!is_finite(position) || !std::isfinite(angle)) {
        return fail(ErrorCode::invalid_argument, "particles need a finite position and angle");
    }
    TW_LET(spec, particles->emitters->load(emitter));
    particles->add(world, {.emitter = emitter,
                           .origin = position,
                           .count = spec->count,
                           .angle = static_cast<float>(wrap_angle(angle))});
    return {};
}

Result<> add_particles(Game& game) {
    Context& context = game.context();
    TW_TRY(game.define<Emitter>({.share = 0.125}));
    const auto emitters = Emitters::add_to(game, emitter_kind, compile_emitter);
    TW_TRY(context.setups.add("particles", [emitters](World& world) {
        const std::uint32_t room = std::max(least_bursts, world.options().max_entities / 2);
        const auto bursts = world.state().array<Burst>("particle bursts", room, "max_entities");
        auto& seeds = world.state().value<std::uint32_t>("particle seeds");
        world.attach(attachment_key, std::make_shared<Particles>(emitters, bursts, seeds));
        return Result<>();
    }));
    context.on(topics::burst, [emitters](World& world, const Message& message) {
        const Result<const EmitterSpec*> spec = emitters->require(message.word);
        if (!world.check(spec)) return;
        particles_of(world).add(world,
                                {.emitter = message.word, .origin = message.point, .count = (*spec)->count});
    });
    TW_TRY(context.systems.add("particles", {Phase::animation, stream}));
    return context.painters.add("particles", draw_particles);
}

}  // namespace tw
