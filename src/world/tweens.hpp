#pragma once

#include <tickwork/core/pool.hpp>
#include <tickwork/world/world.hpp>

namespace tw::detail {

struct TweenState {
    Entity entity;
    Name component;
    Name field;
    Name done;
    /// A number is in `x`.
    Vec2 from;
    Vec2 to;
    Color from_color;
    Color to_color;
    double elapsed = 0;
    double duration = 0;
    Ease ease = Ease::linear;
    TweenRepeat repeat = TweenRepeat::once;

    // These follow from the fields above, so saves and hashes leave them out.
    std::uint32_t field_number = 0;
    Tween next_of_entity;

    static Description describe();
};

/// The head of an entity's list of tweens.
struct Tweening {
    Tween first;

    static constexpr std::string_view component_name = "tweening";
    static constexpr bool managed = true;
    static Description describe() { return tw::describe<Tweening>(component_name); }
};

class Tweens {
public:
    Tweens(World& world, std::uint32_t capacity);

    [[nodiscard]] Result<Tween> start(Entity entity, const TweenOptions& options);
    bool cancel(Tween tween);
    void cancel_all(Entity entity);
    void advance(double seconds);
    /// Links what a save put in `pool`, dropping the tweens whose field is gone.
    void rebuild();

    Pool<TweenState, TweenTag> pool;

private:
    [[nodiscard]] const Description* description(Name component) const;
    /// Finds the tween's field and adds it to its entity's list.
    [[nodiscard]] Result<> link(Tween tween);
    /// Calls `change` on the bytes of the tween's component, and applies them if they are a copy.
    [[nodiscard]] Result<> edit(const TweenState& tween, FunctionRef<void(std::byte*)> change);
    [[nodiscard]] Result<> apply(const TweenState& tween, double progress);

    World& world_;
};

}  // namespace tw::detail
