"""The platformer that comes with the package."""

import subprocess
import sys
from pathlib import Path

import tickwork as tw


def test_one_recording_gives_one_hash_from_python_and_the_command(tmp_path: Path) -> None:
    replay = tmp_path / "run.replay"
    game = tw.Game.open(tw.DEMO)
    game.record()
    game.step(10)
    game.input.inject("confirm")
    game.step(50)
    game.input.inject("move", (1, 0))
    for beat in range(12):
        game.input.inject("jump", beat % 2 == 0)
        game.step(20)
    game.save_replay(replay)
    assert game.scene == "meadow"

    again = tw.Game.open(tw.DEMO)
    assert again.play(replay)
    again.step(again.replay_ticks_left)
    assert again.hash() == game.hash()
    for program in (["tickwork"], [sys.executable, "-m", "tickwork"]):
        command = [*program, "run", tw.DEMO, "--headless", "--replay", replay]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert printed.splitlines()[-1] == f"ticks=300 hash={game.hash():016x}"
