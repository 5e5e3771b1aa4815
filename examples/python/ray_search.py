"""Searches for a way through the platformer on many workers: pip install "tickwork[gym]" ray

An environment pickles in the middle of an episode, so each round sends the best one so far to every worker,
which tries its own moves from there. Run it as it is for this machine, or with RAY_ADDRESS set for a cluster.
"""

import numpy as np
import ray

from tickwork.gym import Env, Move

ROUNDS, TRIES, STEPS = 5, 8, 10
MOVES: list[Move] = [{"move": (1, 0)}, {"move": (1, 0), "jump": True}, {"move": (-1, 0)}]


def progress(env: Env) -> float:
    hero = env.game.world.named("hero")
    return 0 if hero is None else hero.x


def explore(env: Env, seed: int) -> tuple[float, Env]:
    for action in np.random.default_rng(seed).integers(len(env.moves), size=STEPS):
        env.step(action)
    return progress(env), env


def main() -> None:
    ray.init()
    explore_remotely = ray.remote(explore)
    best = Env(actions=MOVES, ticks_per_step=8)
    best.reset(seed=0)
    for number in range(ROUNDS):
        jobs = [explore_remotely.remote(best, number * TRIES + attempt) for attempt in range(TRIES)]
        _, best = max(ray.get(jobs), key=lambda outcome: outcome[0])
        print(f"round {number + 1}: x={progress(best):.0f} at tick {best.game.ticks}")


if __name__ == "__main__":
    main()
