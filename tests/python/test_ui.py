import numpy as np
import pytest

import tickwork as tw

CLASSES = [
    tw.Label,
    tw.Icon,
    tw.Panel,
    tw.Menu,
    tw.Button,
    tw.Dialogue,
    tw.TextField,
    tw.Rule,
    tw.Emitter,
    tw.Depth,
    tw.Wireframe,
    tw.Lens,
]


@pytest.fixture
def game() -> tw.Game:
    return tw.Game(size=(320, 180))


def tap(game: tw.Game, action: str) -> None:
    for held in (True, False):
        game.input.inject(action, held)
        game.step()


def lit(game: tw.Game) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of what is not black."""
    ys, xs = np.nonzero(np.asarray(game.frame())[..., :3].any(axis=2))
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.mark.parametrize("kind", CLASSES)
def test_classes_have_the_engines_fields_and_defaults(game: tw.Game, kind: type[tw.Component]) -> None:
    assert game.world.spawn().add(kind()).as_dict() == kind().as_dict()


def test_text_follows_its_variable(game: tw.Game) -> None:
    game.variables.score = 7
    label = game.spawn_text("Score {score:3}", (10, 10), color="gold")
    shown = game.frame()
    label[tw.Label].text = "Score 007"
    assert shown[..., :3].any()
    assert np.array_equal(game.frame(), shown)
    with pytest.raises(tw.LimitError, match="160 bytes"):
        game.spawn_text("a" * 161)


def test_a_menu_calls_the_chosen_function(game: tw.Game) -> None:
    heard: list[str] = []
    menu = game.spawn_menu({"Play": lambda: heard.append("play"), "Quit": lambda: heard.append("quit")})
    game.world.listen("chosen", lambda choice: heard.append(choice.word))
    game.step()
    assert game.focused_widget == menu
    tap(game, "down")
    tap(game, "confirm")
    assert heard == ["quit", "Quit"]


def test_a_bad_menu_leaves_nothing_behind(game: tw.Game) -> None:
    with pytest.raises(tw.LimitError):
        game.spawn_menu(["Fine", "a" * 100])
    assert game.world.entity_count == 0


def test_a_dialogue_fires_its_rule_when_dismissed(game: tw.Game) -> None:
    game.spawn_dialogue("One\n\nTwo", speed=0).add(tw.Rule(add="told"))
    game.step()
    tap(game, "confirm")
    tap(game, "confirm")
    assert game.focused_widget is None
    assert game.variables.told == 1


def test_particles_fly_and_mistakes_raise(game: tw.Game) -> None:
    game.define_emitter("dot", count=1, life=2, speed=30, direction=0, spread=0, color=(255, 0, 0))
    game.emit_particles("dot", (100, 50))
    game.step(60)
    assert lit(game) == (129, 49, 131, 51)
    with pytest.raises(tw.Error, match="'speed'"):
        game.define_emitter("bad", sped=3)
    with pytest.raises(ValueError, match="finite"):
        game.emit_particles("dot", (float("nan"), 0))


def test_a_mesh_shrinks_with_depth(game: tw.Game) -> None:
    game.define_mesh("bar", np.array([[-1, 0, 0], [1, 0, 0]]), [[0, 1]])
    game.world.spawn(position=(160, 90), components=[tw.Wireframe("mesh", "bar", (40, 1)), tw.Depth(z=240)])
    left, _, right, _ = lit(game)
    assert right - left == pytest.approx(40, abs=1)


def test_the_inspector_can_be_shown_and_disabled(game: tw.Game) -> None:
    game.inspecting = True
    assert game.frame()[..., :3].any()
    game.disable_inspector()
    assert not game.frame()[..., :3].any()
