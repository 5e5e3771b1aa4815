"""The predictive backend from Python, and the example games that use it."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import Script

import tickwork as tw

ROOT = Path(__file__).parents[2]


def load(name: str) -> SimpleNamespace:
    return SimpleNamespace(**runpy.run_path(str(ROOT / f"examples/python/{name}.py")))


def tap(game: tw.Game, action: str) -> None:
    game.input.inject(action)
    game.step()
    game.input.clear_injected()


def test_a_world_with_a_spring_and_a_listener_rewinds() -> None:
    world = tw.World(physics="predictive", gravity=(0, 980), tick_rate=60, max_entities=4096, seed=0)
    floor = world.spawn(position=(0, 500), shape=tw.Box(1000, 10), angle=0, fixed=True)
    ball = world.spawn(position=(0, 0), shape=tw.Circle(8), velocity=(30, 0), elasticity=0.9)
    wedge = world.spawn(position=(90, 0), shape=tw.Polygon([(0, 0), (20, 0), (0, -20)]))
    world.spring(ball, wedge, stiffness=40, damping=0, rest_length=90)
    hits: list[tw.Hit] = []
    ball.on_collision(hits.append)

    saved = world.snapshot()
    world.step(60)
    before = world.hash()
    world.restore(saved)
    world.step(60)
    assert world.hash() == before
    assert len(hits) == 2
    assert hits[0] == hits[1]
    assert (hits[0].other, hits[0].normal) == (floor, (0, -1))
    assert hits[0].time == pytest.approx(1, abs=0.02)


def test_timers_and_impacts_interleave_inside_a_tick() -> None:
    world = tw.World(physics="predictive", tick_rate=1)
    ball = world.spawn(shape=tw.Circle(1), velocity=(100, 0), elasticity=1)
    left, right = (world.spawn(position=(x, 0), shape=tw.Box(2, 9), fixed=True) for x in (-22, 22))
    seen: list[tuple[str, float]] = []
    ball.on_collision(lambda _: seen.append(("left", ball.x)), other=left)
    ball.on_collision(lambda _: seen.append(("right", ball.x)), other=right)
    world.after(0.25, lambda: seen.append(("timer", ball.x)))
    world.after(0.7, ball.destroy)
    world.step()
    assert [name for name, _ in seen] == ["right", "timer", "left"]
    assert [x for _, x in seen] == pytest.approx([20, 15, -20], rel=1e-9)


def test_the_manuals_program_prints_what_it_says(script: Script) -> None:
    manual = (ROOT / "docs/predictive.md").read_text(encoding="utf-8")
    assert script(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0]).stdout.split() == ["1.0", "2.8"]


def test_breakout_is_played_by_following_the_ball() -> None:
    example = load("breakout")
    for _ in range(1800):
        example.game.input.inject("move", (max(-1, min(1, (example.ball.x - example.bat.x) / 10)), 0))
        example.game.step()
        assert example.ball.y < 175
    assert sum(not brick.alive for brick in example.bricks) >= 10
    assert example.ball.velocity.length == pytest.approx(example.SPEED)


def test_snooker_breaks_pots_and_comes_to_rest() -> None:
    example = load("snooker")
    rack = [red.position for red in example.reds]
    example.reds[0].position, example.reds[0].velocity = (290, 150), (80, 80)
    example.white.apply_impulse((400, 5))
    example.game.step(900)
    left = [(red, start) for red, start in zip(example.reds, rack, strict=True) if red.alive]
    assert example.game.variables["potted"] == len(rack) - len(left) > 0
    assert sum(red.position.distance(start) > 10 for red, start in left) > 5
    assert all(red.velocity == (0, 0) for red, _ in left)


def test_bagatelle_scores_every_ball() -> None:
    example = load("bagatelle")
    for _ in range(4):
        before = example.game.variables["score"]
        tap(example.game, "jump")
        example.game.step(600)
        assert example.game.variables["score"] - before in example.POINTS


def test_the_bridge_bears_the_first_crates_and_then_snaps() -> None:
    example = load("bridge")
    example.game.step(240)
    assert all(spring.alive for spring in example.links.values())
    example.game.step(1200)
    assert not all(spring.alive for spring in example.links.values())


def test_the_catapult_waits_and_then_fells_the_tower() -> None:
    example = load("catapult")
    top = example.tower[-1]
    example.game.step(120)
    assert example.stone.asleep
    assert top.position == pytest.approx((200, 80), abs=1)
    struck = []
    example.stone.on_collision(lambda hit: struck.append(hit.other))
    tap(example.game, "jump")
    example.game.step(400)
    assert set(struck) & set(example.tower)
    assert top.y > 140


def test_a_world_saved_as_text_goes_on_bit_for_bit():
    world = tw.World(physics="predictive", gravity=(0, 980))
    world.spawn(position=(0, 100), shape=tw.Box(400, 10), fixed=True)
    for place in range(9):
        world.spawn(position=(place * 3 - 12, -20 * place), shape=tw.Circle(8), elasticity=0.4)
    world.step(40)
    loaded = tw.World.load(world.save())
    for each in (world, loaded):
        each.step(200)
    assert loaded.hash() == world.hash()
