"""Each feature on a small input and on one sixteen times as large, timed per unit of work.

Every job is a function of the size that sets the work up and returns what to time.
"""

import contextlib
import itertools
import math
import pickle
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import SEED, Contender, medians, report
from numpy.typing import NDArray

import tickwork as tw

Job = Callable[[int], Contender]

GROWTH = 16
# A cost per unit that quadruples is more than caches explain.
LEAST_RATIO = 0.25
JOBS: dict[str, tuple[Job, int]] = {}

random = np.random.default_rng(SEED)
cleanup = contextlib.ExitStack()


def job(small: int, name: str = "") -> Callable[[Job], Job]:
    def register(make: Job) -> Job:
        JOBS[f"scale/{name or make.__name__}"] = make, small
        return make

    return register


def spread(count: int, pitch: float = 24) -> NDArray[np.float64]:
    """Places on a square grid, a little out of line."""
    side = math.isqrt(count - 1) + 1
    cells = np.indices((side, side)).reshape(2, -1).T[:count]
    return np.asarray(cells * pitch + random.uniform(0, 2, (count, 2)))


def crowd(count: int, physics: str = "arcade", shape: tw.Shape | None = None, spin: float = 0) -> tw.World:
    world = tw.World(physics=physics, max_entities=2 * count)
    velocities = random.normal(0, 30, (count, 2))
    world.spawn_many(
        spread(count), shape=shape or tw.Circle(5), velocity=velocities, spin=spin, elasticity=1, color="gold"
    )
    return world


def repeated(world: tw.World, work: Contender) -> Contender:
    """Does `work` from the same state each time."""
    start = world.snapshot()

    def again() -> None:
        world.restore(start)
        work()

    return again


def for_each(items: Iterable[Any], work: Callable[[Any], object]) -> Contender:
    return lambda: list(map(work, items))


def ticking(world: tw.World, ticks: int = 10) -> Contender:
    return repeated(world, partial(world.step, ticks))


def family(count: int, deep: bool) -> tuple[tw.World, tw.Entity]:
    world = tw.World(max_entities=2 * count)
    root = last = world.spawn(velocity=(1, 0), spin=1)
    for place in spread(count).tolist():
        last = world.spawn(parent=last if deep else root, position=place, color="red")
    return world, root


def scratch() -> Path:
    return Path(cleanup.enter_context(tempfile.TemporaryDirectory()))


def tile_map(cells: int, orientation: str = "orthogonal", objects: int = 0) -> Path:
    folder, side = scratch(), math.isqrt(cells)
    tw.Image(random.integers(0, 256, (64, 64, 4))).save(folder / "tiles.png")
    (folder / "thing.recipe.json").write_text('{"components": {"body": {"fixed": true}}}')
    data = ",".join(map(str, random.integers(0, 17, side * side)))
    things = "".join(
        f'<object id="{number}" type="thing" x="{x}" y="{y}" width="8" height="8"/>'
        for number, (x, y) in enumerate(spread(objects) if objects else (), start=1)
    )
    (folder / "level.tmx").write_text(
        f'<map orientation="{orientation}" width="{side}" height="{side}" tilewidth="16" tileheight="16" '
        'hexsidelength="8" staggeraxis="y" staggerindex="odd">'
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">'
        '<image source="tiles.png"/></tileset>'
        f'<layer name="collision" width="{side}" height="{side}"><data encoding="csv">{data}</data></layer>'
        f"<objectgroup>{things}</objectgroup></map>"
    )
    return folder / "level.tmx"


def drawing(draw: Callable[[tw.Screen], object], size: tuple[int, int] = (1280, 720)) -> Contender:
    screen = tw.Screen(size, max_commands=1 << 17)

    def frame() -> None:
        screen.clear()
        draw(screen)
        screen.render()

    return frame


@job(500)
def spawn(count: int) -> Contender:
    world, places = tw.World(max_entities=count), spread(count).tolist()
    return repeated(world, lambda: [world.spawn(position=at, shape=tw.Circle(5)) for at in places])


@job(2000)
def spawn_many(count: int) -> Contender:
    world = tw.World(max_entities=count)
    return repeated(world, partial(world.spawn_many, spread(count), shape=tw.Circle(5), color="red"))


@job(500)
def attributes(count: int) -> Contender:
    entities = list(crowd(count).entities)

    def touch() -> None:
        for entity in entities:
            entity.velocity = entity.position

    return touch


@job(2000)
def read_and_write(count: int) -> Contender:
    world = crowd(count)
    return lambda: world.write("mass", 3 - world.read("mass"))


@job(500)
def named(count: int) -> Contender:
    world, names = tw.World(max_entities=count), [f"thing {number}" for number in range(count)]
    for name in names:
        world.spawn(name=name)
    return lambda: [world.named(name) for name in names]


@job(500)
def timers(count: int) -> Contender:
    world = tw.World(max_entities=4 * count)
    for period in random.uniform(0.1, 0.2, count):
        world.post("ring", delay=period, period=period)
    return ticking(world)


@job(500)
def callbacks(count: int) -> Contender:
    world = tw.World(max_entities=4 * count)
    for period in random.uniform(0.1, 0.2, count):
        world.every(period, lambda: None)
    return ticking(world)


@job(500)
def listeners(count: int) -> Contender:
    world = crowd(count)
    for entity in world.entities:
        entity.on_collision(lambda hit: None)
    return ticking(world)


@job(500)
def tweens(count: int) -> Contender:
    world = tw.World(max_entities=8 * count)
    entities = list(world.spawn_many(spread(count)))

    def start_and_run() -> None:
        for entity in entities:
            entity.tween("position", (0, 0), 1)
        world.step(10)

    return repeated(world, start_and_run)


for deep, kind in ((True, "deep"), (False, "wide")):

    @job(250, f"{kind}_tree")
    def tree(count: int, deep: bool = deep) -> Contender:
        world, root = family(count, deep)

        def live_and_die() -> None:
            world.step()
            world.frame((64, 64))
            root.destroy()

        return repeated(world, live_and_die)

    @job(250, f"{kind}_tree_growing")
    def growing(count: int, deep: bool = deep) -> Contender:
        return partial(family, count, deep)


for physics in ("arcade", "predictive"):

    @job(500, f"{physics}_polygons")
    def polygons(count: int, physics: str = physics) -> Contender:
        return ticking(
            crowd(count, physics, tw.Polygon([(0, -6), (6, -1), (4, 5), (-4, 5), (-6, -1)]), spin=2)
        )

    @job(500, f"{physics}_springs")
    def springs(count: int, physics: str = physics) -> Contender:
        world = crowd(4 * count, physics)
        entities = list(world.entities)
        for first, second in itertools.pairwise(entities[:count]):
            world.spring(first, second)
        return ticking(world)

    @job(500, f"{physics}_queries")
    def queries(count: int, physics: str = physics) -> Contender:
        world, places = crowd(count, physics), spread(count).tolist()
        return lambda: [
            (world.cast_ray((x, y), (x + 90, y + 50)), world.query_point((x, y))) for x, y in places
        ]

    @job(500, f"{physics}_save")
    def save(count: int, physics: str = physics) -> Contender:
        return crowd(count, physics).save

    @job(500, f"{physics}_load")
    def load(count: int, physics: str = physics) -> Contender:
        return partial(tw.World.load, crowd(count, physics).save())


@job(500)
def game_save(count: int) -> Contender:
    game = tw.Game(max_entities=count)
    game.world.spawn_many(spread(count), shape=tw.Circle(5), color="red")
    return lambda: game.load_bytes(game.save_bytes())


@job(500)
def pickling(count: int) -> Contender:
    world = crowd(count)
    return lambda: pickle.loads(pickle.dumps(world))


@job(2000)
def hashing(count: int) -> Contender:
    return crowd(count).hash


@job(200)
def map_objects(count: int) -> Contender:
    path = tile_map(64, objects=count)
    return partial(tw.World, map=path.name, folder=path.parent, max_entities=count)


@job(200)
def tile_edits(count: int) -> Contender:
    path = tile_map(128 * 128)
    world = tw.World(map=path.name, folder=path.parent, max_entities=4 * count)
    cells = [(int(x), int(y)) for x, y in random.integers(0, 128, (count, 2))]
    return repeated(world, for_each(cells, lambda cell: world.set_tile("collision", cell, 3)))


for orientation in ("orthogonal", "isometric", "hexagonal"):

    @job(1024, f"{orientation}_zoomed_out")
    def zoomed_out(cells: int, orientation: str = orientation) -> Contender:
        level, side = tw.load_map(tile_map(cells, orientation)), math.isqrt(cells) * 11

        def draw(screen: tw.Screen) -> None:
            with screen.view(scale=0.7):
                screen.map(level)

        return drawing(draw, (side, side))


@job(250)
def shapes(count: int) -> Contender:
    places = random.uniform(0, 720, (count, 2)).tolist()

    def draw(screen: tw.Screen) -> None:
        for x, y in places:
            screen.circle((x, y), 9, "teal")
            screen.line((x, y), (x + 30, y + 11), "red", stroke=2)
            screen.polygon([(x, y), (x + 20, y + 3), (x + 7, y + 7), (x + 2, y + 21)], "gold")

    return drawing(draw)


@job(500)
def sprite_calls(count: int) -> Contender:
    image, places = (
        tw.Image(random.integers(0, 256, (19, 13, 4))),
        random.uniform(0, 720, (count, 2)).tolist(),
    )
    return drawing(lambda screen: for_each(places, partial(screen.image, image, flip_x=True, tint="pink"))())


@job(500)
def long_text(count: int) -> Contender:
    letters = np.array(list("abcdefghijklm   "))
    texts = ["".join(random.choice(letters, count)) for _ in range(4)]
    return drawing(lambda screen: screen.text(f"{random.random()} {random.choice(texts)}", wrap=1280))


@job(10_000)
def flood_fill(pixels: int) -> Contender:
    canvas = tw.Canvas((math.isqrt(pixels),) * 2)
    return for_each(("red", "blue"), partial(canvas.flood_fill, (0, 0)))


def measure(row: str) -> None:
    make, small = JOBS[row]
    with cleanup:
        large_ms, small_ms = medians([make(GROWTH * small), make(small)])
    report(
        row,
        large_ms / (GROWTH * small),
        f"each of {small}, not {GROWTH * small}",
        small_ms / small,
        LEAST_RATIO,
    )
