"""Components, behaviours and states that are defined in Python, and copies of worlds that have them."""

import copy
import enum
import multiprocessing
import pickle

import numpy as np
import pytest

import tickwork as tw


class Mood(enum.Enum):
    CALM = 1
    ANGRY = 2


class Health(tw.Component):
    points: int = 3
    mood: Mood = Mood.CALM
    home: tw.Vec2 = tw.Vec2(1, 2)
    foe: tw.Entity | None = None
    title: str = "knight"
    shield: float = 0.5
    hidden: bool = False


class Heal(tw.Behaviour):
    def update(self, entity: tw.Entity, seconds: float) -> None:
        entity[Health].points += 1

    def message(self, entity: tw.Entity, message: tw.Message) -> bool:
        entity[Health].title = message.topic
        return True


def test_a_component_rewinds_hashes_and_saves(world: tw.World) -> None:
    hero, foe = world.spawn(components=[Health(5)], name="hero"), world.spawn()
    saved, before = world.snapshot(), world.hash()
    health = hero[Health]
    health.points -= 1
    health.mood, health.foe = Mood.ANGRY, foe
    assert health == Health(4, Mood.ANGRY, foe=foe)
    assert world.hash() != before

    loaded = tw.World.load(world.save(), define=[Health])
    assert loaded.named("hero")[Health].mood is Mood.ANGRY
    assert loaded.hash() == world.hash()
    world.restore(saved)
    assert (health.points, world.hash()) == (5, before)


def test_mistakes_with_components_say_what_is_wrong(world: tw.World) -> None:
    class Bag(tw.Component):
        items: list[int]

    given = Health()
    hero = world.spawn(components=[given])
    with pytest.raises(AttributeError, match=r"entity\[Health\]\.points"):
        given.points = 1
    with pytest.raises(AttributeError, match="did you mean 'points'"):
        hero[Health].point = 1
    with pytest.raises(ValueError, match="whole number"):
        hero[Health].points = 1.5
    with pytest.raises(TypeError, match=r"Bag\.items"):
        hero.add(Bag([]))
    view = hero[Health]
    assert hero.remove(Health)
    with pytest.raises(tw.NotFoundError, match="no 'health'"):
        view.points += 1
    with pytest.raises(tw.NotFoundError, match="no 'health'"):
        view.points = 1


def test_any_component_can_be_reached_by_name(world: tw.World) -> None:
    world.define(Health)
    world.define_recipe(
        "orc", {"components": {"body": {"shape": {"circle": 2}, "mass": 9}, "health": {"points": 7}}}
    )
    orc = world.spawn("orc", friction=0, components={"visual": {"layer": 2}})
    orc["visual"].opacity = 0.5
    assert (orc.recipe, orc.mass, orc.friction, orc["health"].points) == ("orc", 9, 0, 7)
    assert (orc.layer, orc[tw.Visual].opacity) == (2, 0.5)
    assert [(entity, health.points) for entity, health in world.each(Health)] == [(orc, 7)]


@pytest.mark.parametrize("kind", [tw.Visual, tw.Actor, tw.Camera])
def test_stock_classes_have_the_engines_fields_and_defaults(game: tw.Game, kind: type[tw.Component]) -> None:
    assert game.world.spawn().add(kind()).as_dict() == kind().as_dict()


def test_spawn_takes_every_field_that_an_entity_has() -> None:
    assert {*tw.SpawnOptions.__annotations__, "position"} >= set(tw.entity.SHORTHANDS)


def test_a_behaviour_updates_and_hears(world: tw.World) -> None:
    hero = world.spawn(components=[Health(0)], behaviour=Heal)
    world.step(4)
    assert hero.send("knighted")
    hero.behaviour = None
    world.step()
    assert (hero[Health].points, hero[Health].title) == (4, "knighted")


def test_states_stack(world: tw.World) -> None:
    events: list[str] = []

    class Walk(tw.State):
        def enter(self, entity: tw.Entity) -> None:
            events.append("enter")

        def resume(self, entity: tw.Entity) -> None:
            events.append("resume")

    class Stunned(tw.State):
        def execute(self, entity: tw.Entity) -> None:
            events.append(entity.state)
            entity.pop_state()

    hero = world.spawn(state=Walk)
    world.step()
    hero.push_state(Stunned)
    world.step(3)
    assert (events, hero.state) == (["enter", "stunned", "resume"], "walk")


def busy_world() -> tuple[tw.World, tw.Entity]:
    world = tw.World(gravity=(0, 500), seed=3)
    world.define_layers("ghost")
    world.define_image("dot", np.full((2, 2, 3), 200, np.uint8))
    world.spawn(position=(0, 60), shape=tw.Box(400, 4), fixed=True)
    world.spawn_many([(x * 5, x) for x in range(20)], shape=tw.Circle(2), elasticity=0.5, sprite="dot")
    hero = world.spawn(position=(9, 9), name="hero", layers="ghost", components=[Health()], behaviour=Heal)
    world.post("rested", hero, delay=1)
    world.variables.score = 3
    world.step(30)
    return world, hero


def hash_later(world: tw.World) -> int:
    world.step(60)
    return world.hash()


def test_a_pickled_world_carries_on_the_same() -> None:
    world, hero = busy_world()
    twin, twin_hero = pickle.loads(pickle.dumps((world, hero)))
    assert hash_later(twin) == hash_later(copy.deepcopy(world)) == hash_later(world)
    assert (twin_hero.world, twin_hero.name, twin_hero.layers) == (twin, "hero", {"ghost"})
    assert twin_hero[Health].title == "rested"
    assert np.array_equal(twin.frame(), world.frame())


def test_a_world_moves_to_another_process() -> None:
    world, _ = busy_world()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(hash_later, [world]) == hash_later(world)


def test_pickling_refuses_a_callback(world: tw.World) -> None:
    timer = world.after(1, lambda: None)
    with pytest.raises(pickle.PicklingError, match="callback"):
        pickle.dumps(world)
    timer.cancel()
    assert pickle.loads(pickle.dumps(world)).hash() == world.hash()
