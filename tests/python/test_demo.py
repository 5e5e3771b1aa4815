"""The platformer that comes with the package."""

import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import tickwork as tw
from tickwork.gym import Env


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


def test_the_platformer_passes_check_env() -> None:
    check_env(gymnasium.make("Tickwork/Platformer-v0", render_mode="rgb_array").unwrapped)


def test_a_pickled_platformer_carries_on_the_same() -> None:
    env = Env(ticks_per_step=10)
    first, _ = env.reset(seed=5)
    for action in (2, 3, 3, 0, 5):
        env.step(action)
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(twin.step(3)[0], env.step(3)[0])
    assert twin.game.hash() == env.game.hash()
    assert np.array_equal(twin.reset()[0], first)
