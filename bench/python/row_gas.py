"""1,000 elastic discs that fill a fifth of a room, with every position read after each tick."""

import math

import numpy as np
import pymunk
import pymunk.batch
from harness import SEED, compare, require
from numpy.typing import NDArray

import tickwork as tw

COLUMNS, ROWS, RADIUS = 40, 25, 8
CELL = math.sqrt(math.pi * RADIUS**2 / 0.2)
WIDTH, HEIGHT, WALL = COLUMNS * CELL, ROWS * CELL, 4 * RADIUS
SPEED = 20 * RADIUS
TICKS = 10
# The centre and size of each.
WALLS = [((x, HEIGHT / 2), (WALL, HEIGHT + 2 * WALL)) for x in (-WALL / 2, WIDTH + WALL / 2)] + [
    ((WIDTH / 2, y), (WIDTH + 2 * WALL, WALL)) for y in (-WALL / 2, HEIGHT + WALL / 2)
]

Points = NDArray[np.float64]


def make_space(positions: Points, velocities: Points) -> pymunk.Space:
    space = pymunk.Space()
    space.use_spatial_hash(3 * RADIUS, 10 * len(positions))
    for center, size in WALLS:
        corners = np.add(center, np.multiply(size, [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]))
        wall = pymunk.Poly(space.static_body, corners.tolist())
        wall.elasticity = 1
        space.add(wall)
    for position, velocity in zip(positions.tolist(), velocities.tolist(), strict=True):
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, RADIUS))
        body.position, body.velocity = position, velocity
        disc = pymunk.Circle(body, RADIUS)
        disc.elasticity = 1
        space.add(body, disc)
    return space


def measure(row: str) -> None:
    random = np.random.default_rng(SEED)
    cells = np.indices((COLUMNS, ROWS)).reshape(2, -1).T
    positions = cells * CELL + random.uniform(RADIUS, CELL - RADIUS, cells.shape)
    angles = random.uniform(0, 2 * math.pi, len(cells))
    velocities = SPEED * np.column_stack([np.cos(angles), np.sin(angles)])

    world = tw.World(physics="predictive")
    for center, size in WALLS:
        world.spawn(position=center, shape=tw.Box(*size), fixed=True)
    discs = world.spawn_many(
        positions, shape=tw.Circle(RADIUS), velocity=velocities, elasticity=1, friction=0
    )
    space, buffer = make_space(positions, velocities), pymunk.batch.Buffer()

    def ours() -> Points:
        for _ in range(TICKS):
            world.step()
            places = discs.read("position")
        return places

    def peer() -> Points:
        for _ in range(TICKS):
            space.step(1 / 60)
            buffer.clear()
            pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)
            places = np.frombuffer(buffer.float_buf()).reshape(-1, 2)
        return places

    compare(row, ours, {"pymunk batch": peer}, target=3, units=TICKS)
    for places in (ours(), peer()):
        require(len(places) >= len(cells), "every position is read")
        require(((places >= 0) & (places <= (WIDTH, HEIGHT))).all(), "no disc escapes")
    require(math.isclose(np.square(discs.read("velocity")).mean(), SPEED**2 / 2), "the energy is kept")
