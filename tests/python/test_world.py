"""Worlds, entities and physics."""

import enum
import math
from pathlib import Path

import pytest

import tickwork as tw


@pytest.mark.parametrize("physics", ["arcade", "predictive"])
def test_a_world_rewinds_and_repeats_itself(physics: str) -> None:
    world = tw.World(physics=physics, gravity=(0, 980), tick_rate=60, max_entities=4096, seed=0)
    floor = world.spawn(position=(0, 400), shape=tw.Box(1000, 10), angle=0, fixed=True)
    ball = world.spawn(
        position=(0, 0),
        shape=tw.Circle(8),
        mass=1,
        velocity=(30, 0),
        spin=0,
        elasticity=0.9,
        friction=0.3,
        gravity_scale=1,
    )
    wedge = world.spawn(position=(90, 0), shape=tw.Polygon([(0, 0), (20, 0), (0, -20)]))
    world.spring(ball, wedge, stiffness=40, damping=0, rest_length=90)
    hits: list[tw.Hit] = []
    ball.on_collision(hits.append)

    saved = world.snapshot()
    world.step(60)
    before, first_hits = world.hash(), hits.copy()
    hits.clear()
    world.restore(saved)
    assert ball.position == (0, 0)
    world.step(60)

    assert world.hash() == before
    assert hits == first_hits
    assert hits[0].other is floor
    assert hits[0].normal == pytest.approx((0, -1))
    assert hits[0].time == pytest.approx(math.sqrt(2 * 387 / 980), abs=0.05)
    assert hits[0].impulse > 0


def test_attributes_read_what_was_set(world: tw.World) -> None:
    hero = world.spawn(position=(3, 4), shape=tw.Box(2, 6), color="tomato", name="hero", layers={"player"})
    hero.position += (1, 2)
    hero.x += 1
    hero.mass = 5
    hero.flags |= {"hurt"}
    assert (hero.position, hero.mass, hero.shape) == ((5, 6), 5, tw.Box(2, 6))
    assert (hero.color, hero.layers, hero.flags) == ((255, 99, 71, 255), {"player"}, {"hurt"})
    assert hero.bounds == (4, 3, 2, 6)
    assert world.named("hero") is hero
    assert {hero: 1}[world.entities[0]] == 1
    assert repr(hero) == "<Entity 0.1 'hero' at (5, 6)>"


def test_assignments_never_silently_do_nothing(world: tw.World, game: tw.Game) -> None:
    hero = world.spawn()
    with pytest.raises(AttributeError, match=r"hero\.position \+= \(1, 0\)"):
        hero.position.x += 1
    with pytest.raises(TypeError, match="in place"):
        hero.velocity[0] = 1
    with pytest.raises(AttributeError, match=r"world\.variables\.score"):
        hero.score = 0
    with pytest.raises(AttributeError, match="did you mean 'velocity'"):
        hero.velocty = (1, 0)
    with pytest.raises(TypeError, match="did you mean 'color'"):
        world.spawn(colour="red")
    for owner in (world, game):
        with pytest.raises(AttributeError, match=r"variables\.score"):
            owner.score = 0


def test_vector_arithmetic() -> None:
    vector = tw.Vec2(3, 4)
    assert (vector * 2, 2 * vector, vector / 2, -vector) == ((6, 8), (6, 8), (1.5, 2), (-3, -4))
    assert ((1, 1) + vector, (1, 1) - vector, vector.length) == ((4, 5), (-2, -3), 5)  # noqa: RUF005
    assert vector.rotated(math.pi / 2) == pytest.approx((-4, 3))
    assert vector.angle == pytest.approx(math.atan2(4, 3))


def test_a_full_pool_names_its_limit() -> None:
    world = tw.World(max_entities=2)
    world.spawn(), world.spawn()
    with pytest.raises(tw.LimitError, match="max_entities"):
        world.spawn()


def test_children_move_and_die_with_their_parent(world: tw.World) -> None:
    ship = world.spawn(position=(10, 20), angle=math.pi / 2)
    gun = world.spawn(position=(5, 0), parent=ship)
    assert (gun.parent, ship.children) == (ship, (gun,))
    assert gun.to_world() == pytest.approx((10, 25))
    ship.destroy()
    assert not gun.alive


def test_a_hit_names_a_partner_that_was_just_destroyed(world: tw.World) -> None:
    left = world.spawn(shape=tw.Circle(2), velocity=(120, 0))
    right = world.spawn(position=(9, 0), shape=tw.Circle(2))
    met: list[tw.Entity | None] = []

    def explode(hit: tw.Hit) -> None:
        met.append(hit.other)
        hit.entity.destroy()
        world.spawn(position=(0, 99))

    left.on_collision(explode), right.on_collision(explode)
    world.step(10)
    assert set(met) == {left, right}


def test_timers_fire_at_their_time_and_can_be_cancelled(world: tw.World) -> None:
    times: list[float] = []
    world.after(0.105, lambda: times.append(world.time))

    @world.every(0.25)
    def beat() -> None:
        times.append(world.time)

    world.step(33)
    assert beat.remaining == pytest.approx(0.2)
    assert beat.cancel()
    world.step(60)
    assert times == pytest.approx([0.105, 0.25, 0.5])


def test_messages_reach_listeners_until_one_consumes_them(world: tw.World) -> None:
    order = enum.Enum("Order", "OPEN")
    door, heard = world.spawn(), []
    world.listen(order.OPEN, lambda message: heard.append(message) or message.value > 1, target=door)
    world.listen(order.OPEN, lambda message: heard.append("world"))
    assert door.send(order.OPEN, value=2, word="sesame")
    world.post(order.OPEN, door, delay=0.5)
    world.step(30)
    assert (heard[0].target, heard[0].word, heard[1].time, heard[2]) == (door, "sesame", 0.5, "world")


def test_tweens_follow_the_animation_clock(world: tw.World) -> None:
    dot = world.spawn(color="black")
    dot.tween("position", (60, 30), ease="linear")
    dot.tween("color", "white", 0.1)
    world.clock("animation").scale = 0.5
    world.step(60)
    assert dot.position == pytest.approx((30, 15))
    assert dot.color == tw.Color.parse("white")


def test_queries_find_bodies_on_the_layers_asked_for(world: tw.World) -> None:
    wall = world.spawn(position=(50, 0), shape=tw.Box(10, 40), fixed=True, layers="enemy")
    hit = world.cast_ray((0, 5), (100, 5))
    assert hit is not None
    assert (hit.entity, hit.normal, hit.fraction) == (wall, (-1, 0), pytest.approx(0.45))
    assert world.cast_shape(tw.Circle(5), (0, 0), (100, 0)).fraction == pytest.approx(0.4, abs=1e-3)
    assert world.cast_ray((0, 5), (100, 5), mask="item") is None
    assert [hit.entity for hit in world.query_point((52, 15))] == [wall]
    assert world.query_area((0, 0, 44, 9)) == []
    assert list(world.select(layers="enemy")) == [wall]


def test_a_spring_can_be_changed_and_dies_with_an_end(world: tw.World) -> None:
    bob = world.spawn(position=(30, 40), shape=tw.Circle(1))
    spring = world.spring(bob, (0, 0))
    spring.stiffness = 7
    assert (spring.length, spring.rest_length, spring.stiffness) == (50, 50, 7)
    bob.destroy()
    with pytest.raises(tw.StaleEntityError):
        spring.damping = 1


def test_variables_and_random_numbers_rewind(world: tw.World) -> None:
    hero = world.spawn()
    world.variables.update(score=1, where=(1, 2), who=hero, word="été", speed=0.5, won=False)
    saved, before = world.snapshot(), world.hash()
    roll = world.random.randint(0, 10**9)
    world.variables.score += 1
    assert world.hash() != before
    world.restore(saved)
    assert world.variables == {
        "score": 1,
        "where": (1, 2),
        "who": hero,
        "word": "été",
        "speed": 0.5,
        "won": False,
    }
    assert world.random.randint(0, 10**9) == roll


LEVEL = """<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="tile.png" width="8" height="8"/>
<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
<layer name="ground" width="3" height="2"><data encoding="csv">0,0,0,1,0,1</data></layer>
<objectgroup name="things"><object id="7" name="spot" x="4" y="2"><point/></object></objectgroup></map>"""


def test_a_map_can_be_read_and_its_tiles_edited(tmp_path: Path) -> None:
    tw.Canvas((8, 8), "lime").save(tmp_path / "tile.png")
    (tmp_path / "level.tmx").write_text(LEVEL)
    level = tw.load_map(tmp_path / "level.tmx")
    assert level.tiles("ground").tolist() == [[0, 0, 0], [1, 0, 1]]
    assert (level.objects[0].name, level.objects[0].position) == ("spot", (4, 2))
    assert (level.tile_properties(1), level.cell_at((17, 9))) == ({"solid": True}, (2, 1))
    assert level.picture().frame()[9, 17].tolist() == [0, 255, 0, 255]

    world = tw.World(map="level.tmx", folder=tmp_path)
    saved = world.snapshot()
    world.set_tile("ground", (1, 1), level.tile_id("set", 0))
    assert world.cast_ray((12, 0), (12, 16)).cell == (1, 1)
    world.restore(saved)
    assert world.cast_ray((12, 0), (12, 16)) is None
