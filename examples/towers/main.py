"""Tower defence. Click to build a tower: it shoots at the slimes, and they must walk round it."""

from pathlib import Path

import tickwork as tw

PRICE, BOUNTY = 10, 4
SLIMES, SLIME_SPEED, SLIME_PERIOD = 20, 30, 1.5
REACH, RELOAD, FLASH = 44, 0.6, 0.1
GRASP = 8
WALLS, TOWER_TILE = "collision", 36

game = tw.Game.open(Path(__file__).parent)
finder = tw.PathFinder()


@game.define
class Charge(tw.Component):
    """Seconds until a gate or a tower can act again, and where a tower last shot."""

    left: float = 0
    aim: tw.Vec2 = tw.Vec2()


def is_ready(entity: tw.Entity, seconds: float) -> bool:
    entity[Charge].left -= seconds
    return entity[Charge].left <= 0


def landmark(name: str) -> tw.Entity:
    entity = game.world.named(name)
    assert entity is not None
    return entity


def slimes() -> tw.Entities:
    return game.world.select(tw.Mortal, without="dead")


@game.define
class Slime(tw.Behaviour):
    def update(self, entity: tw.Entity, seconds: float) -> None:
        if "dead" not in entity.flags and entity.position.distance(landmark("chest").position) < GRASP:
            game.variables.lives -= 1
            game.variables.gone += 1
            game.world.play("stock:hurt")
            entity.destroy()


@game.on_message("died")
def pay_bounty(message: tw.Message) -> None:
    game.variables.gold += BOUNTY
    game.variables.gone += 1
    game.world.play("stock:coin")


@game.define
class Gate(tw.Behaviour):
    def update(self, entity: tw.Entity, seconds: float) -> None:
        if game.variables.sent == SLIMES or not is_ready(entity, seconds):
            return
        entity[Charge].left = SLIME_PERIOD
        game.variables.sent += 1
        game.world.spawn(
            position=entity.position,
            shape=tw.Circle(5),
            mask="scenery",
            sprite="slime:walk",
            behaviour=Slime,
            components=[
                tw.Chase(target=landmark("chest"), speed=SLIME_SPEED, sight=0),
                tw.Mortal(points=3 + game.variables.sent // 2, safe_time=0, stun_time=0, death_time=FLASH),
            ],
        )


@game.define
class Tower(tw.Behaviour):
    def update(self, entity: tw.Entity, seconds: float) -> None:
        if not is_ready(entity, seconds):
            return
        near = [slime for slime in slimes() if slime.position.distance(entity.position) < REACH]
        if near:
            victim = max(near, key=lambda slime: slime.x)
            entity.add(Charge(RELOAD, victim.position - entity.position))
            victim.send("damage", value=1, sender=entity)

    def draw(self, entity: tw.Entity, painter: tw.Painter) -> None:
        painter.circle((0, -2), 3, "cyan")
        if entity[Charge].left > RELOAD - FLASH:
            painter.line((0, -2), entity[Charge].aim, "cyan")


def leaves_a_way(level: tw.Map, cell: tuple[int, int]) -> bool:
    """Whether the gate and every slime can reach the chest, and none stands in the cell."""
    goal = landmark("chest").position
    return all(
        level.cell_at(walker.position) != cell and finder.find(game.world, walker.position, goal) is not None
        for walker in (landmark("gate"), *slimes())
    )


@game.on_tick
def build() -> None:
    world = game.world
    if not game.input.pressed("click") or game.variables.gold < PRICE or (level := world.map) is None:
        return
    cell = level.cell_at(game.pointer)
    if not level.bounds.contains(game.pointer) or world.tile(WALLS, cell):
        return

    world.set_tile(WALLS, cell, level.tile_id("tiles", TOWER_TILE))
    if leaves_a_way(level, cell):
        game.variables.gold -= PRICE
        world.spawn(position=level.cell_center(cell), behaviour=Tower, components=[Charge(), tw.Visual()])
    else:
        world.set_tile(WALLS, cell, 0)
        world.play("stock:beep")


if __name__ == "__main__":
    game.run()
