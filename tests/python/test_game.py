"""Games: hooks, input, scenes, the command line, replays and saves."""

import re
from pathlib import Path

import pytest
from conftest import Script

import tickwork as tw

FIRST_GAME = """
    import tickwork as tw

    game = tw.Game("Hello", size=(320, 180))
    hero = game.world.spawn(position=(160, 90), shape=tw.Circle(8), color="tomato")

    @game.on_tick
    def move() -> None:
        hero.velocity = game.input.vector("move") * 90

    game.run()
"""


def test_a_script_takes_the_options_of_run(script: Script, tmp_path: Path) -> None:
    done = script(FIRST_GAME, "--headless", "--ticks", "30", "--screenshot", "shot.png")
    assert re.fullmatch(r"ticks=30 hash=[0-9a-f]{16}\n", done.stdout), done.stderr
    assert tw.load_image(tmp_path / "shot.png").frame()[90, 160].tolist() == [255, 99, 71, 255]


@pytest.mark.parametrize(
    ("words", "status", "message"), [(["--headles"], 2, "--headles"), (["--replay", "no"], 1, "no")]
)
def test_a_bad_command_line_exits_as_the_command_does(
    script: Script, words: list[str], status: int, message: str
) -> None:
    done = script(FIRST_GAME, *words)
    assert done.returncode == status
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_run_ignores_another_programs_command_line_and_ends_on_quit(game: tw.Game) -> None:
    game.on_tick(lambda: game.quit() if game.ticks == 7 else None)
    game.run(ticks=5, headless=True)
    game.run(ticks=100, headless=True)
    assert game.ticks == 7


def test_injected_input_moves_the_hero(game: tw.Game) -> None:
    hero, presses = game.world.spawn(), []
    game.input.bind("fire", ["f", "pad_west"])

    @game.on_tick
    def move() -> None:
        hero.velocity = game.input.vector("move") * 90
        presses.append(game.input.pressed("fire"))

    game.input.inject("move", (-1, 0))
    game.input.inject("fire")
    game.step(60)
    assert hero.position == pytest.approx((-90, 0))
    assert presses == [True] + [False] * 59
    with pytest.raises(tw.NotFoundError, match="jump"):
        game.input.held("jmp")


def test_a_sprite_needs_only_an_image(tmp_path: Path) -> None:
    tw.Canvas((4, 4), "red").save(tmp_path / "hero.png")
    game = tw.Game(size=(32, 16), folder=tmp_path)
    game.follow(game.world.spawn(position=(500, 300), sprite="hero.png"))
    game.on_draw(lambda painter: painter.sprite("hero.png", (2, 2)))
    game.on_draw(lambda: game.painter.point((30, 1), "blue"))
    game.step()
    frame = game.frame()
    assert [frame[y, x, :3].tolist() for x, y in [(16, 8), (0, 0), (30, 1)]] == [[255, 0, 0]] * 2 + [
        [0, 0, 255]
    ]
    with pytest.raises(tw.Error, match=r"missing\.png"):
        game.world.spawn(sprite=Path("missing.png"))


def test_scenes_stack_and_rewind(game: tw.Game) -> None:
    class Level(tw.Scene):
        background = "navy"

        def enter(self, game: tw.Game) -> None:
            game.world.spawn(name="hero")
            game.variables.visits = 1

    class Menu(tw.Scene):
        overlay = True

        def draw(self, game: tw.Game, painter: tw.Painter) -> None:
            painter.rectangle((0, 0, 4, 4), "red")

    game.go_to(Level, entrance="west")
    game.step()
    hero, saved = game.world.named("hero"), game.snapshot()
    game.push(Menu)
    game.step()
    assert (game.scene, len(game.worlds), game.variables.visits) == ("menu", 2, 1)
    assert game.frame()[0, 3:5, :3].tolist() == [[255, 0, 0], [0, 0, 128]]
    game.restore(saved)
    assert (game.scene, game.entrance, game.world.named("hero")) == ("level", "west", hero)


def counting_game() -> tw.Game:
    game = tw.Game(rewind=1, variables={"jumps": 0})

    @game.on_tick
    def count() -> None:
        game.variables.jumps += game.input.held("jump")

    return game


def test_rewind_rollback_and_saves() -> None:
    game = counting_game()
    game.input.inject("jump")
    game.step(10)
    jumping = game.input.frame
    game.input.clear_injected()
    assert game.rewind(4) == 4
    game.step(5)
    assert game.variables.jumps == 6
    game.rollback(3, lambda tick, frame: frame.with_player(0, jumping) if tick > 9 else None)
    assert (game.ticks, game.variables.jumps) == (11, 8)
    game.save("slot")
    other = counting_game()
    other.load("slot")
    assert other.variables.jumps == 8
