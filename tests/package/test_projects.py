import json
import re
import shutil

import pytest
from conftest import BUILD, WINS, attempt, run

TICKWORK = BUILD / "bin/tickwork"
AWKWARD = """it's "$(touch made)" ; é @PLAY@"""


@pytest.mark.parametrize("language", ["data", "python"])
def test_a_new_game_runs_by_the_printed_command_whatever_its_name(language, tmp_path):
    folder = tmp_path / AWKWARD
    command = run(TICKWORK, "new", folder, "--lang", language).splitlines()[-1]
    done = attempt("/bin/sh", "-c", " ".join([command, *WINS]), cwd=folder, env={"PATH": "/usr/bin:/bin"})
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads((folder / "game.json").read_text())["title"] == AWKWARD
    assert not (folder / "made").exists()


def test_the_replay_test_fails_when_the_game_cannot_be_won(tmp_path):
    run(TICKWORK, "new", tmp_path)
    hero = tmp_path / "hero.recipe.json"
    hero.write_text(hero.read_text().replace('"jump_height": 54', '"jump_height": 5'))
    done = attempt(TICKWORK, "run", ".", *WINS, cwd=tmp_path)
    assert done.returncode == 1
    assert re.search(r'expected scene=won, but after \d+ ticks it is "level"', done.stderr)
    assert "did you mean 'coins'" in attempt(TICKWORK, "run", tmp_path, "--ticks=1", "--expect=coin=1").stderr


@pytest.mark.parametrize("words", [("new",), ("pack", "game", "-o")])
def test_nothing_is_written_into_a_folder_that_has_files(words, tmp_path):
    run(TICKWORK, "new", tmp_path / "game")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/game.json").write_text("precious")
    done = attempt(TICKWORK, *words, "mine", cwd=tmp_path)
    assert done.returncode == 1
    assert "exists already" in done.stderr
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["precious"]


@pytest.mark.parametrize("language", ["data", "cpp", "python"])
def test_a_pack_plays_from_anywhere_with_the_game_gone(language, tmp_path, request):
    game = tmp_path / "game"
    if language == "cpp":
        game = request.getfixturevalue("cpp_game")
    else:
        run(TICKWORK, "new", game, "--lang", language)
    (game / ".secret").write_text("token")
    done = attempt(TICKWORK, "pack", game)
    assert (done.returncode, done.stderr.replace("no problems found\n", "")) == (0, "")
    pack = shutil.move(game / "pack", tmp_path / f"a: {AWKWARD}")
    shutil.copy(game / "win.replay", tmp_path)

    hidden = game.rename(game.with_name("hidden"))
    try:
        before = sorted(pack.rglob("*"))
        run(pack / "play", *WINS, "--screenshot", "end.png", cwd=tmp_path, env={"PATH": "/usr/bin:/bin"})
    finally:
        hidden.rename(game)
    assert (tmp_path / "end.png").exists()
    assert sorted(pack.rglob("*")) == before
    assert not {".secret", "main.cpp", "build", "pack"} & {path.name for path in (pack / "game").iterdir()}
    assert "MIT" in (pack / "licences/tickwork/LICENSE").read_text()
    assert any("json" in path.name for path in (pack / "licences").iterdir())
    assert any("sndfile" in path.name for path in (pack / "licences").iterdir())
    assert any((pack / "lib").glob("libsndfile.so*"))


def test_a_game_that_reaches_outside_its_folder_is_not_packed(tmp_path):
    game = tmp_path / "game"
    run(TICKWORK, "new", game)
    shutil.copytree(game / "art", tmp_path / "art")
    level = game / "level.tmx"
    level.write_text(level.read_text().replace("art/tiles.tsx", "../art/tiles.tsx"))
    done = attempt(TICKWORK, "pack", game)
    assert done.returncode == 1
    assert "tiles.tsx" in done.stderr
    assert not (game / "pack").exists()
