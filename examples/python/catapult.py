"""A catapult. Space drops a weight on the short end of the beam, which hurls a stone at the tower."""

import tickwork as tw

GROUND = 170

game = tw.Game("Catapult", physics="predictive", gravity=(0, 300), background="skyblue")
world = game.world
world.spawn(position=(160, GROUND + 10), shape=tw.Box(2000, 20), fixed=True, friction=0.8, color="olivedrab")
world.spawn(
    position=(80, GROUND), shape=tw.Polygon([(-8, 0), (0, -24), (8, 0)]), fixed=True, friction=2, color="gray"
)
beam = world.spawn(position=(68.4, 149), angle=-0.4, shape=tw.Box(80, 4), friction=2, color="saddlebrown")
stone = world.spawn(
    position=beam.to_world((-35, -5)), angle=beam.angle, shape=tw.Box(6, 6), friction=2, color="dimgray"
)
tower = [
    world.spawn(position=(200, GROUND - 6 - 12 * level), shape=tw.Box(8, 12), mass=0.3, color="wheat")
    for level in range(8)
]


@game.on_tick
def release() -> None:
    if game.input.pressed("jump"):
        world.spawn(position=(96, 120), shape=tw.Box(12, 12), mass=40, color="black")


if __name__ == "__main__":
    game.run()
