"""Steps of a Gymnasium environment on random actions, each of one frame and with a 160x210 RGB picture."""

from typing import Any

import ale_py
import gymnasium
import numpy as np
from harness import SEED, Contender, compare, require

STEPS = 200


def player(env: gymnasium.Env[Any, Any]) -> Contender:
    env.action_space.seed(SEED)
    actions = [env.action_space.sample() for _ in range(STEPS)]
    first, _ = env.reset(seed=SEED)

    def play() -> Any:
        for action in actions:
            picture, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return picture

    last = play()
    require(last.shape == (210, 160, 3) and not np.array_equal(first, last), "the pictures are wrong")
    return play


def measure(row: str) -> None:
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    pong = ale_py.env.AtariEnv("pong", frameskip=1, repeat_action_probability=0)
    platformer = gymnasium.make("tickwork.gym:Tickwork/Platformer-v0", size=(160, 210)).unwrapped
    compare(row, player(platformer), {"ale-py Pong": player(pong)}, target=4, units=STEPS)
