"""Games as Gymnasium environments."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tickwork as tw
from tickwork.gym import Env, VectorEnv


def race() -> tw.Game:
    """Reach the right edge, against a wind. It counts its ticks in a Python object."""
    game = tw.Game(size=(37, 20))
    runner = game.world.spawn(position=(5, 10), shape=tw.Box(4, 4), color="orange")
    ticks: list[None] = []

    @game.on_tick
    def run() -> None:
        ticks.append(None)
        runner.velocity = game.input.vector("move") * 60 + (0, game.world.random.uniform(-9, 9))
        game.variables.update(distance=runner.x - 5, ticks=len(ticks))
        if runner.x > 30:
            game.quit()

    return game


RACE = {"actions": [{}, {"move": (1, 0)}], "reward": "distance"}


def test_a_game_in_python_passes_check_env() -> None:
    check_env(Env(race), skip_render_check=True)


def test_an_episode_has_pictures_rewards_and_an_end() -> None:
    env = Env(race, **RACE)
    env.reset(seed=1)
    total, over = 0.0, False
    while not over:
        picture, reward, over, _, _ = env.step(1)
        total += reward
    assert total == pytest.approx(26, abs=1.01)
    assert np.array_equal(picture, env.game.frame()[..., :3])
    assert picture.any()
    with pytest.raises(ValueError, match="from 0 to 1"):
        env.step(2)


def test_a_pickled_env_carries_on_the_same() -> None:
    env = Env(race)
    env.reset(seed=5)
    for action in (2, 3, 3, 0, 5):
        env.step(action)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(2):
        assert np.array_equal(twin.step(3)[0], env.step(3)[0])
        assert twin.game.hash() == env.game.hash()
        twin.reset(), env.reset()


def test_the_batched_form_matches_gymnasiums_own() -> None:
    ours = VectorEnv(race, 5, threads=2, max_steps=35, **RACE)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: Env(race, max_steps=35, **RACE)] * 5)
    assert np.array_equal(ours.reset(seed=2)[0], theirs.reset(seed=2)[0])
    endings = 0
    for number, actions in enumerate(np.random.default_rng(0).random((80, 5)) < 0.8):
        if number == 40:
            ours.close()
            ours = pickle.loads(pickle.dumps(ours))
        got, wanted = ours.step(actions.astype(int)), theirs.step(actions.astype(int))
        assert all(np.array_equal(*pair) for pair in zip(got[:4], wanted[:4], strict=True))
        endings += got[2].sum()
    ours.close()
    assert endings > 0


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
