"""Nothing done from Python may crash the interpreter, and the world stays usable."""

import contextlib
import gc
import math
import threading
import traceback
import weakref
from collections.abc import Callable

import numpy as np
import pytest
from conftest import Script

import tickwork as tw

NONSENSE = [math.nan, math.inf, -math.inf, 1e308, -1e308, 10**400, 2**63, -1, None, "x", b"x", [], object()]
REFUSALS = (tw.Error, ValueError, TypeError, OverflowError)


def test_a_dead_entity_raises(world: tw.World) -> None:
    dead = world.spawn(color="red")
    view = dead["visual"]
    dead.destroy()
    dead.destroy()
    world.spawn()
    uses = [
        lambda: dead.position,
        lambda: dead.mass,
        lambda: view.layer,
        lambda: world.spawn(parent=dead),
        lambda: dead.on_collision(print),
    ]
    for use in uses:
        with pytest.raises(tw.StaleEntityError):
            use()
    assert repr(dead) == "<Entity 0.1, gone>"


def test_an_entity_born_after_a_restored_snapshot_is_not_its_twin(world: tw.World) -> None:
    saved = world.snapshot()
    late = world.spawn(position=(1, 1))
    later = world.snapshot()
    world.restore(saved)
    twin = world.spawn(position=(2, 2))
    assert late != twin
    late.destroy()
    with pytest.raises(tw.StaleEntityError):
        late.position = (0, 0)
    assert twin.position == (2, 2)
    world.restore(later)
    assert (late.position, twin.alive, world.entities[0]) == ((1, 1), False, late)


def test_what_is_kept_outlives_its_world_or_game() -> None:
    game = tw.Game(size=(8, 8), background="red")
    hero = game.world.spawn(position=(3, 4))
    positions, frame, variables, painters = game.world.read("position"), game.frame(), game.variables, []
    game.on_draw(painters.append)
    game.frame()
    del game
    gc.collect()
    assert (positions.tolist(), frame[0, 0, 0], hero.position, len(variables)) == ([[3, 4]], 255, (3, 4), 0)
    with pytest.raises(tw.StateError, match="inside the callback"):
        painters[0].circle((0, 0), 1)


def test_things_of_another_world_are_refused(world: tw.World) -> None:
    other = tw.World()
    with pytest.raises(ValueError, match="another world"):
        world.spawn(parent=other.spawn())
    other.after(1, print)
    with pytest.raises(ValueError, match="callbacks"):
        world.restore(other.snapshot())
    with pytest.raises(ValueError, match="limits"):
        world.restore(tw.World(max_entities=9).snapshot())


@pytest.mark.parametrize(
    "options",
    [
        {"position": (math.nan, 0)},
        {"position": (1, 2, 3)},
        {"position": "12"},
        {"velocity": (math.inf, 0)},
        {"mass": 0},
        {"angle": math.nan},
        {"color": "tomatoe"},
        {"color": (256, 0, 0)},
        {"shape": 8},
    ],
)
def test_a_senseless_spawn_is_refused_and_leaves_nothing(world: tw.World, options: dict[str, object]) -> None:
    with pytest.raises((ValueError, TypeError)):
        world.spawn(**options)
    assert world.entity_count == 0


def test_a_senseless_shape_is_refused() -> None:
    crossing = [(0, 0), (1, 1), (1, 0), (0, 1)]
    for make in (lambda: tw.Circle(0), lambda: tw.Box(math.nan, 1), lambda: tw.Polygon(crossing)):
        with pytest.raises(ValueError, match=r"radius|width|size|cross"):
            make()


@pytest.mark.parametrize("physics", ["arcade", "predictive"])
@pytest.mark.parametrize("bad", NONSENSE, ids=lambda bad: repr(bad)[:8])
def test_nonsense_anywhere_raises_or_is_harmless(physics: str, bad: float) -> None:
    game = tw.Game(size=(16, 16), physics=physics, max_entities=256)
    world, screen, image = game.world, tw.Screen((16, 16)), tw.Canvas((4, 4), "red")
    ball = world.spawn(shape=tw.Circle(2), color="red")
    witness = world.spawn(position=(0, 90), velocity=(60, 0))
    camera = game.follow(ball)
    calls: list[Callable[[], object]] = [
        lambda: world.after(bad, lambda: None),
        lambda: world.post("topic", delay=bad, value=bad),
        lambda: world.spring(ball, (bad, 0), stiffness=bad),
        lambda: world.cast_ray((bad, 0), (0, bad)),
        lambda: world.query_area((0, 0, bad, 1)),
        lambda: world.variables.update(number=bad),
        lambda: world.frame((bad, 4)),
        lambda: world.frame((4, 4), center=(bad, 0), zoom=bad),
        lambda: ball.tween("angle", bad, bad),
        lambda: ball.apply_impulse((bad, 0), (0, bad)),
        lambda: game.input.inject("move", (bad, 0)),
        lambda: game.input.held("jump", bad),
        lambda: game.shake(bad, bad),
        lambda: tw.World(max_entities=bad),
        lambda: tw.Game(size=(bad, 1)),
        lambda: screen.circle((bad, 0), bad, stroke=bad),
        lambda: screen.polygon([(0, 0), (bad, 1), (1, bad)]),
        lambda: screen.image(image, (1, 1), scale=bad, angle=bad, opacity=bad),
        lambda: screen.sprites(image, [(bad, 0), (1, 1)], angles=bad),
        lambda: screen.sprites(image, [(1, 1)], sources=(bad, 0, 2**31 - 1, 2**31 - 1)),
        lambda: screen.mesh([(0, 0), (9, 0), (0, bad)], indices=(0, 1, 99)),
        lambda: screen.text("text", (bad, 0), size=bad, wrap=bad),
        lambda: image.fill("blue", (bad, 0, bad, 2)),
    ]
    calls += [lambda name=name: setattr(camera, name, bad) for name in tw.Camera().as_dict()]
    for name in tw.entity.SHORTHANDS:
        calls += [lambda name=name, value=value: setattr(ball, name, value) for value in (bad, (bad, 0))]
    for call in calls:
        screen.clear()
        with contextlib.suppress(*REFUSALS):
            call()
            screen.render()
    game.step(2)
    assert game.frame().shape == (16, 16, 4)
    assert witness.position == pytest.approx((2, 90))


def test_a_value_that_holds_itself_is_refused(world: tw.World) -> None:
    endless: list[object] = []
    endless.append(endless)
    with pytest.raises(ValueError, match="deep"):
        world.variables.list = endless


def fail() -> None:
    raise KeyError("in a callback")


def test_a_callbacks_exception_leaves_step_with_its_traceback(world: tw.World) -> None:
    ball = world.spawn(velocity=(60, 0))
    world.after(0.025, fail)
    with pytest.raises(KeyError, match="in a callback") as caught:
        world.step(100)
    assert traceback.extract_tb(caught.tb)[-1].name == "fail"
    assert world.ticks == 2
    world.step(2)
    assert ball.x == pytest.approx(4)


@pytest.mark.parametrize("stage", ["tick", "draw"])
def test_a_hooks_exception_leaves_run(game: tw.Game, stage: str, tmp_path: object) -> None:
    (game.on_tick if stage == "tick" else game.on_draw)(fail)
    with pytest.raises(KeyError, match="in a callback") as caught:
        game.run(ticks=9, headless=True, screenshot=f"{tmp_path}/shot.png")
    assert traceback.extract_tb(caught.tb)[-1].name == "fail"


def test_a_listeners_exception_leaves_send_and_not_the_next_step(world: tw.World) -> None:
    world.listen("again", lambda message: world.send("again"))
    with pytest.raises((RecursionError, tw.Error)):
        world.send("again")
    world.step()
    assert world.ticks == 1


def test_a_callback_cannot_step_or_rewind_what_is_running(game: tw.Game) -> None:
    world, saved, refused = game.world, game.world.snapshot(), []
    nested = [world.step, world.snapshot, lambda: world.restore(saved), world.frame, game.step, game.frame]

    @game.on_tick
    def nest() -> None:
        for call in [*nested, lambda: game.run(ticks=1, headless=True)]:
            with pytest.raises(tw.StateError):
                call()
            refused.append(call)

    game.step(2)
    assert (len(refused), world.ticks) == (14, 2)


def test_a_second_thread_is_refused_while_the_first_steps(world: tw.World) -> None:
    ball, inside, tried = world.spawn(), threading.Event(), threading.Event()
    heard: list[float] = []
    world.listen("mail", lambda message: heard.append(message.value))
    world.after(0, lambda: (inside.set(), tried.wait(60)))
    stepper = threading.Thread(target=world.step, args=[2])
    stepper.start()
    inside.wait(60)
    try:
        for use in (world.step, world.spawn, world.hash, ball.destroy, lambda: ball.position):
            with pytest.raises(tw.StateError, match="another thread"):
                use()
        world.post_from_thread("mail", 7)
    finally:
        tried.set()
        stepper.join()
    assert (world.ticks, ball.alive, heard) == (2, True, [7])


def test_stepping_lets_other_threads_run_and_they_can_quit_it(game: tw.Game) -> None:
    def quit_once_it_runs() -> None:
        with contextlib.suppress(tw.StateError):
            while game.ticks == 0:
                pass
        game.quit()

    thread = threading.Thread(target=quit_once_it_runs)
    thread.start()
    game.step(10**15)
    thread.join()
    assert game.quitting


def test_threads_that_fight_over_a_world_leave_it_whole() -> None:
    world = tw.World(gravity=(0, 9))
    world.spawn_many(np.arange(400).reshape(200, 2) * 3, shape=tw.Circle(1))
    steps: list[int] = []

    def fight() -> None:
        for _ in range(300):
            with contextlib.suppress(tw.StateError):
                world.write("angle", world.read("angle"))
                world.step(3)
                steps.append(3)

    threads = [threading.Thread(target=fight) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert world.ticks == sum(steps) > 0


def test_ctrl_c_stops_whatever_is_running(script: Script) -> None:
    done = script("""
        import signal, tickwork as tw
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        game = tw.Game()
        for run in (tw.World().step, game.step, lambda ticks: game.run(ticks, headless=True)):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                run(10**15)
            except KeyboardInterrupt:
                print("stopped")
        game.step()
    """)
    assert (done.stdout.split(), done.stderr) == (["stopped"] * 3, "")


def test_the_interpreter_can_end_while_daemon_threads_step(script: Script) -> None:
    done = script("""
        import threading, time, tickwork as tw
        quiet, noisy = tw.World(), tw.World()
        noisy.every(0.01, lambda: time.sleep(0))
        for world in (quiet, noisy):
            threading.Thread(target=world.step, args=[10**15], daemon=True).start()
        time.sleep(0.05)
    """)
    assert (done.returncode, done.stderr) == (0, "")


def test_callbacks_that_capture_their_world_or_game_are_collected() -> None:
    def tangle() -> list[weakref.ref[object]]:
        game, world = tw.Game(), tw.World()
        for each in (world, game.world):
            ball = each.spawn(shape=tw.Circle(1))
            ball.on_collision(lambda hit, ball=ball: ball)
            saved = each.snapshot()
            each.every(1, lambda kept=(saved, each): None)
        game.on_tick(lambda: game)
        game.step()
        return [weakref.ref(game), weakref.ref(world)]

    references = tangle()
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_a_callback_lives_while_a_world_or_a_snapshot_refers_to_it(world: tw.World) -> None:
    def callback() -> None:
        world.variables.called = True

    reference = weakref.ref(callback)
    timer = world.after(0, callback)
    saved = world.snapshot()
    del callback
    timer.cancel()
    world.restore(saved)
    world.step()
    assert world.variables.called
    assert reference() is not None
    del saved
    assert reference() is None
