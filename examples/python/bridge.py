"""A bridge of springs. Crates fall on it, each heavier than the last, until it snaps."""

import itertools

import tickwork as tw

LINKS = 20

game = tw.Game("Bridge", physics="predictive", gravity=(0, 300), variables={"mass": 0})
world = game.world
world.spawn(position=(160, 90), shape=tw.KeepInside(320, 180))
knots = [
    world.spawn(position=(40 + 12 * n, 80), shape=tw.Circle(4), mass=0.5, fixed=n in (0, LINKS), color="tan")
    for n in range(LINKS + 1)
]
links = {
    (a, b): world.spring(a, b, stiffness=4000, damping=30, rest_length=11.5, snap_length=14)
    for a, b in itertools.pairwise(knots)
}


@world.every(1.5)
def drop_crate() -> None:
    if all(spring.alive for spring in links.values()):
        game.variables["mass"] += 1
        place = (world.random.uniform(130, 190), 20)
        world.spawn(position=place, shape=tw.Box(20, 14), mass=game.variables["mass"], color="chocolate")


@game.on_draw
def draw(painter: tw.Painter) -> None:
    for (a, b), spring in links.items():
        if spring.alive:
            painter.line(a.position, b.position, "red" if spring.length > 13 else "white")


if __name__ == "__main__":
    game.run()
