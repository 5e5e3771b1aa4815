#include <tickwork/assets/map.hpp>
#include <tickwork/game/game.hpp>

#include "kit_parts.hpp"

namespace tw::detail {
namespace {

void arrive(World& world, Entity entity, Name entrance) {
    if (!entrance || !world.map()) return;
    const auto& objects = world.map()->objects;
    const auto found =
        std::ranges::find(objects, entrance, [](const MapObject& each) { return Name(each.name); });
    if (found != objects.end()) world.check(world.set_position(entity, found->center()));
}

ActionName action_named(const World& world, Name name) {
    ActionName action(name);
    action.text = world.context().vocabulary().text(name);
    return action;
}

}  // namespace

void read_players(World& world, const KitHost& host) {
    if (!host.game()) return;
    const Input& input = host.game()->input();
    world.each<Avatar>([&](Entity entity, Avatar& player) {
        if (!std::exchange(player.arrived, true)) arrive(world, entity, host.game()->entrance());
        const ActionName move = action_named(world, player.move_action);
        if (TopDown* walker = world.find<TopDown>(entity)) walker->move = input.vector(move, player.number);
        if (Platformer* runner = world.find<Platformer>(entity)) {
            const ActionName jump = action_named(world, player.jump_action);
            const bool pressed = input.pressed(jump, player.number);
            runner->move = {input.axis(move, player.number), input.vector(move, player.number).y};
            runner->jump = pressed || input.held(jump, player.number);
            // It may have been let go and pressed again within one tick.
            if (pressed) runner->was_jump = false;
        }
    });
}

}  // namespace tw::detail
