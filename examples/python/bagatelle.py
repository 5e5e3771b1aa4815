"""Bagatelle. Space shoots a ball up the lane, round the arch and down through the pins."""

import functools
import math

import tickwork as tw

POINTS = (10, 20, 50, 20, 10)

game = tw.Game("Bagatelle", size=(180, 240), physics="predictive", gravity=(0, 300), variables={"score": 0})
world = game.world
arch = [(90 + 85 * math.cos(math.pi * n / 32), 90 - 85 * math.sin(math.pi * n / 32)) for n in range(33)]
world.spawn(shape=tw.Polyline([(175, 235), *arch, (5, 235), (175, 235)]), friction=0, color="tan")
world.spawn(position=(161, 165), shape=tw.Box(2, 140), fixed=True, color="tan")
world.spawn(position=(9, 58), shape=tw.Circle(7), fixed=True, color="gold")
for row in range(6):
    for column in range(7 + row % 2):
        place = (26 + 19 * column - 9 * (row % 2), 70 + 20 * row)
        world.spawn(position=place, shape=tw.Circle(1.5), fixed=True, color="gold")


def score(points: int, _: tw.Hit) -> None:
    game.variables["score"] += points


for slot, points in enumerate(POINTS):
    world.spawn(position=(5 + 31 * slot, 218), shape=tw.Box(2, 34), fixed=True, color="tan")
    cup = world.spawn(position=(20.5 + 31 * slot, 222), shape=tw.Box(20, 24), fixed=True, sensor=True)
    cup.on_contact_begin(functools.partial(score, points))


@game.on_tick
def shoot() -> None:
    if game.input.pressed("jump"):
        speed = world.random.uniform(375, 410)
        world.spawn(
            position=(170, 230), shape=tw.Circle(4), velocity=(0, -speed), elasticity=0.5, color="silver"
        )


@game.on_draw
def draw(painter: tw.Painter) -> None:
    painter.text(game.variables["score"], (90, 30), align="center")


if __name__ == "__main__":
    game.run()
