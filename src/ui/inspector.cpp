#include <tickwork/input/mapper.hpp>

#include "collider_view.hpp"
#include "parts.hpp"
#include "phase_times.hpp"

namespace tw {
namespace {

using detail::PhaseTimes;

constexpr Name attachment_key = "inspector";
constexpr double row_height = 9;
constexpr double inset = 3;
constexpr double times_width = 98;
constexpr double details_width = 132;
/// A click that touches no body picks the nearest entity within this many pixels.
constexpr double pick_reach = 16;
constexpr Color backdrop{12, 10, 20, 200};
constexpr Color plain = Color::rgb(0xe8e4f0);
constexpr Color accent = Color::rgb(0xf5c455);
constexpr Color warning = Color::rgb(0xff6a5c);

/// Writes rows of a name and a value down the screen.
class Column {
public:
    Column(DrawList& list, double left, double width) : list_(list), area_{left, 0, width, 0} {}
    Column(const Column&) = delete;
    Column& operator=(const Column&) = delete;
    ~Column() {
        list_.rectangle({area_.x, 0, area_.width, area_.height + inset + 1},
                        {.color = backdrop, .layer = -1});
    }

    template <class... Arguments>
    void row(std::string_view name, Color color, std::string_view format, const Arguments&... arguments) {
        if (skipped < scroll) {
            ++skipped;
            return;
        }
        std::array<char, 96> buffer{};
        const std::string_view value = format_into(buffer, format, std::make_format_args(arguments...));
        list_.text(name, {.position = {area_.x + inset, area_.height}, .color = color});
        const double room = area_.width - 3 * inset;
        const TextOptions right{
            .wrap = room, .align = TextAlign::right, .line_spacing = 0.75, .color = color};
        const Vec2 size = list_.measure_text(value, right);
        if (size.x + list_.measure_text(name).x > room) area_.height += row_height;
        TextOptions placed = right;
        placed.position = {area_.right() - inset, area_.height};
        list_.text(value, placed);
        area_.height += std::floor(size.y / row_height) * row_height;
    }

    /// How many rows to leave out at the top, and how many have been.
    int scroll = 0;
    int skipped = 0;

private:
    DrawList& list_;
    Rect area_;
};

struct PoolUse {
    std::string_view name;
    std::size_t used = 0;
    std::size_t limit = 1;

    [[nodiscard]] double share() const {
        return static_cast<double>(used) / static_cast<double>(std::max<std::size_t>(1, limit));
    }
};

/// The pools that are nearest their limits, fullest first.
class FullestPools {
public:
    void offer(const PoolUse& pool) {
        if (std::ranges::contains(pools_, pool.name, &PoolUse::name) || pool.share() <= pools_.back().share())
            return;
        pools_.back() = pool;
        std::ranges::sort(pools_, std::greater(),
                          [](const PoolUse& each) { return std::pair(each.share(), each.name); });
    }
    [[nodiscard]] std::span<const PoolUse> pools() const { return pools_; }

private:
    std::array<PoolUse, 7> pools_{};
};

void list_pools(const World& world, const DrawList& list, Column& column) {
    constexpr double nearly_full = 0.9;
    FullestPools fullest;
    const auto offer_drawn = [&](std::string_view name, int DrawLimits::* limit) {
        fullest.offer({name, static_cast<std::size_t>(list.usage().*limit),
                       static_cast<std::size_t>(list.limits().*limit)});
    };
    offer_drawn("draw commands", &DrawLimits::max_commands);
    offer_drawn("drawn tiles", &DrawLimits::max_tiles);
    offer_drawn("drawn vertices", &DrawLimits::max_vertices);
    for (std::size_t index = 0; index < world.state().region_count(); ++index) {
        const Region& region = world.state().region(index);
        if (region.limit.empty() || region.name == "entities") continue;
        fullest.offer({region.name, region.size, region.capacity});
    }

    column.row("entities", accent, "{}/{}", world.entity_count(), world.options().max_entities);
    for (const PoolUse& pool : fullest.pools()) {
        if (pool.used > 0)
            column.row(pool.name, pool.share() > nearly_full ? warning : plain, "{}/{}", pool.used,
                       pool.limit);
    }
}

std::string brief(const Value& value) {
    if (value.text()) return *value.text();
    if (value.number() && !value.is_integer()) return std::format("{:.5g}", *value.number());
    if (!value.list()) return to_string(value);
    std::string joined;
    for (const Value& item : value.items()) joined += (joined.empty() ? "" : ", ") + brief(item);
    return joined;
}

/// Lists the fields that differ from their defaults.
void list_fields(const World& world, Entity entity, Column& column) {
    column.row("entity", accent, "{}.{}", entity.index, entity.generation);
    for (const auto& store : world.stores()) {
        const std::string& component = store->description().name;
        const Result<Value> fields = world.read(entity, component);
        if (!fields || fields->members().empty()) continue;
        const Description& description = **world.context().description(component);
        const Value defaults = description.read(description.defaults.data(), world.context().vocabulary());
        column.row(component, accent, "");
        for (const auto& [name, value] : fields->members()) {
            if (value != defaults[name] && !name.starts_with("previous_"))
                column.row(name, plain, "{}", brief(value));
        }
    }
}

Entity entity_near(const World& world, Vec2 point) {
    Entity nearest;
    double least = pick_reach;
    world.each<Transform>([&](Entity entity, const Transform&) {
        const double distance = length(world.world_pose(entity).origin - point);
        if (distance < least) {
            least = distance;
            nearest = entity;
        }
    });
    world.physics().query_point(
        point, [&](const QueryHit& hit) { nearest = hit.body ? World::entity_of(hit.tag) : nearest; },
        {.sensors = true});
    return nearest;
}

class Overlay : public Inspector {
public:
    explicit Overlay(Game& game) : game_(game) {}

    /// True for an event that the game is not to see.
    bool take(const InputEvent& event) {
        if (!enabled) return false;
        if (const auto* move = std::get_if<MouseMoveEvent>(&event)) mouse_ = move->position;
        if (const auto* key = std::get_if<KeyEvent>(&event)) return key->down && take_key(*key);
        if (!visible) return false;
        if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
            scroll_ = std::max(0, scroll_ + (wheel->notches.y < 0 ? 1 : 0) - (wheel->notches.y > 0 ? 1 : 0));
            return true;
        }
        const auto* button = std::get_if<MouseButtonEvent>(&event);
        if (!button || !button->down || button->button != MouseButton::left) return false;
        const Vec2 on_screen = game_.mapper().screen_fit().to_logical(mouse_);
        picked = entity_near(game_.world(), screen_to_world(game_.world(), game_.size(), on_screen));
        scroll_ = 0;
        return true;
    }

    Result<> begin_frame() {
        watch(visible ? game_.shared_world() : nullptr);
        if (!visible && std::exchange(paused_here_, false)) game_.set_paused(false);
        return std::exchange(steps_, 0) > 0 ? game_.step() : Result<>();
    }

    void draw_scene(const World& world, DrawList& list, double alpha) const {
        if (!visible || &world != &game_.world()) return;
        list.barrier();
        const ViewScope scope(list);
        each_view(world, game_.size(), alpha, [&](const CameraView& view) {
            list.set_view(view.to_screen);
            list.set_clip(view.viewport);
            detail::draw_colliders(world, list, alpha);
            if (world.alive(picked))
                list.circle(world.drawn_pose(picked, alpha).origin, 2, {.color = accent});
        });
    }

    void draw_figures(DrawList& list) {
        if (!visible) return;
        const Vec2 screen = game_.size().as<double>();
        {
            Column details(list, screen.x - details_width, details_width);
            details.scroll = scroll_;
            if (game_.world().alive(picked)) {
                list_fields(game_.world(), picked, details);
            } else {
                list_pools(game_.world(), list, details);
            }
            scroll_ = details.skipped;
        }
        list_times(list);
        list.text(
            game_.paused() ? "F5 resume   F6 step   click: inspect" : "F5 pause   F6 step   click: inspect",
            {.position = {inset, screen.y},
             .vertical_align = VerticalAlign::bottom,
             .color = plain,
             .outline = Color::rgb(0x0c0a14)});
    }

private:
    bool take_key(const KeyEvent& event) {
        const bool repeat = event.modifiers.has(KeyModifier::repeat);
        if (event.key == Key::f3) {
            if (!repeat) visible = !visible;
            return true;
        }
        if (!visible || (event.key != Key::f5 && event.key != Key::f6)) return false;
        if (event.key == Key::f6) ++steps_;
        if (!repeat) {
            paused_here_ = event.key == Key::f6 || !game_.paused();
            game_.set_paused(paused_here_);
        }
        return true;
    }

    /// Times the phases of `world` and of no other.
    void watch(const std::shared_ptr<World>& world) {
        const std::shared_ptr<World> before = watched_.lock();
        if (before == world) return;
        if (before) before->phase_observer = std::move(displaced_);
        watched_ = world;
        if (!world) return;
        displaced_ = std::exchange(world->phase_observer,
                                   [times = times_](std::string_view phase) { times->begin(phase); });
    }

    void list_times(DrawList& list) const {
        constexpr double microseconds = 1e6;
        Column column(list, 0, times_width);
        column.row(game_.paused() ? "paused at" : "tick", accent, "{}", game_.ticks());
        column.row("frames/s", plain, "{:.1f}", game_.frame_stats().frames_per_second);
        for (const PhaseTimes::Phase& phase : times_->phases()) {
            column.row(phase.name.view(), plain, "{:.0f} µs", phase.seconds * microseconds);
        }
    }

    Game& game_;
    std::shared_ptr<PhaseTimes> times_ = std::make_shared<PhaseTimes>();
    std::weak_ptr<World> watched_;
    std::function<void(std::string_view)> displaced_;
    Vec2 mouse_;
    int scroll_ = 0;
    int steps_ = 0;
    bool paused_here_ = false;
};

}  // namespace

Inspector* inspector_of(const Game& game) {
    return game.attachment<Overlay>(attachment_key);
}

void detail::add_inspector(Game& game) {
    const auto overlay = std::make_shared<Overlay>(game);
    game.attach(attachment_key, overlay);
    game.mapper().set_filter([overlay](const InputEvent& event) { return overlay->take(event); });
    game.on_frame([overlay] { return overlay->begin_frame(); });
    game.on_draw_scene([overlay](const World& world, DrawList& list, double alpha) {
        overlay->draw_scene(world, list, alpha);
    });
    game.on_draw([overlay](DrawList& list) { overlay->draw_figures(list); }, DrawStage::overlay);
}

}  // namespace tw
