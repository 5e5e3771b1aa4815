"""Any game as a Gymnasium environment. It needs the `gym` extra: `pip install "tickwork[gym]"`."""

from __future__ import annotations

import array
import itertools
import math
import operator
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array
from numpy.typing import NDArray

from . import DEMO, _native
from ._helpers import accepts, hint
from .errors import NotFoundError, StateError
from .game import Game
from .geometry import PathLike, VectorLike
from .settings import Settings
from .timeline import GameSnapshot

Source: TypeAlias = PathLike | Game | Callable[[], Game] | Callable[[int], Game]
Move: TypeAlias = Mapping[str, bool | VectorLike]
"""What is held during one step, by the names of the game's actions."""
Info: TypeAlias = dict[str, Any]

_DIRECTIONS = ((0, 0), (1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_DEMO_LEVEL = "meadow"
_MOST_MOVES = 65536
_SEEDS = 2**63


class Env(gymnasium.Env[Any, Any]):
    """A game whose observations are its pictures, as RGB arrays, and whose actions are numbered moves.

    It pickles in the middle of an episode, unless it was given a `Game` itself: the copy makes the game
    afresh and repeats the episode's moves, so even the game's Python objects end up the same.

    Args:
        game: A game's folder or a `Game`, which each episode restores to how it began; or a function, of
            nothing or of a seed, that makes a game for each episode.
        actions: Names of the game's actions, to be held in every combination; or the moves themselves.
        reward: A variable of the game, whose gain is the reward; or a function that gives a step's reward.
        terminated: A variable or a function that is true when the episode is over. Quitting ends it too.
        max_steps: Truncates an episode after this many steps.
        ticks_per_step: How many ticks a move is held for.
        size: Replaces the width and height of a folder's game.
        start: Replaces its first scene. The demo starts in its first level, past its title.
        observe: Gives the observation, in place of a picture. It needs `observation_space`.
        render_mode: "rgb_array" or `None`.
    """

    def __init__(
        self,
        game: Source = DEMO,
        *,
        actions: Sequence[str] | Sequence[Move] = ("move", "jump"),
        reward: str | Callable[[Game], float] | None = None,
        terminated: str | Callable[[Game], bool] | None = None,
        max_steps: int | None = None,
        ticks_per_step: int = 1,
        size: tuple[int, int] | None = None,
        start: str | None = None,
        observe: Callable[[Game], Any] | None = None,
        observation_space: spaces.Space[Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._settings: Settings = {"start": _DEMO_LEVEL} if game == DEMO else {}
        if size is not None:
            self._settings["size"] = size
        if start is not None:
            self._settings["start"] = start
        if self._settings and not isinstance(game, str | os.PathLike):
            raise ValueError("'size' and 'start' are only for a game's folder")
        if (observe is None) != (observation_space is None):
            raise ValueError("'observe' and 'observation_space' go together")
        if operator.index(ticks_per_step) < 1:
            raise ValueError(f"'ticks_per_step' must be at least 1, not {ticks_per_step}")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"'render_mode' must be 'rgb_array' or None, not {render_mode!r}")
        # The demo is found afresh by each copy, since it lies elsewhere on another machine.
        self._source = (
            None if game == DEMO else Path(game).absolute() if isinstance(game, str | os.PathLike) else game
        )
        held = [name for action in actions for name in ([action] if isinstance(action, str) else action)]
        if "rewind" not in held and isinstance(self._source, Path | None):
            # Keeping a past that no move can go back to would only slow each tick.
            self._settings["rewind"] = 0
        self._reward, self._terminated, self._observe = reward, terminated, observe
        self._max_steps, self._ticks_per_step = max_steps, ticks_per_step
        self._seed: int | None = None
        self._played = array.array("H")
        self._score = 0.0
        self._open(0)

        self.moves = _moves(self.game, actions)
        """What each action holds down."""
        self.action_space = spaces.Discrete(len(self.moves))
        self._picture_shape = (self.game.size[1], self.game.size[0], 3)
        picture_space = spaces.Box(0, 255, self._picture_shape, np.uint8)
        self.observation_space = picture_space if observation_space is None else observation_space
        self.render_mode = render_mode
        self.metadata = {"render_modes": ["rgb_array"], "render_fps": self.game.tick_rate / ticks_per_step}

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012 (Gymnasium reads it from the class)

    def _open(self, seed: int) -> None:
        source = DEMO if self._source is None else self._source
        if isinstance(source, Path):
            self.game = Game.open(source, **self._settings)
        elif callable(source):
            make: Callable[..., Game] = source
            self.game = make() if accepts(make, 0) and not accepts(make, 1) else make(seed)
        else:
            self.game = source
        if not isinstance(self.game, Game):
            raise TypeError(f"expected a game, its folder, or a function that returns one, not {self.game!r}")
        self.game.start()
        self._beginning: GameSnapshot | None = None if callable(source) else self.game.snapshot()

    def _begin(self, seed: int) -> None:
        if self._beginning is None:
            self._open(seed)
        else:
            self.game.restore(self._beginning)
        self.game.world.random.seed(seed)
        self.game.input.clear_injected()
        self._seed = seed
        self._played = array.array("H")
        self._score = self._variable(self._reward) if isinstance(self._reward, str) else 0.0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """Starts an episode."""
        super().reset(seed=seed)
        self._begin(int(self.np_random.integers(_SEEDS)))
        return self._picture() if self._observe is None else self._observe(self.game), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        """Holds one of `moves` for a step."""
        self._hold(self._checked(action))
        if self._observe is None:
            observation = np.empty(self._picture_shape, np.uint8)
            self.game._native.step_and_draw(self._ticks_per_step, observation)
        else:
            self.game.step(self._ticks_per_step)
            observation = self._observe(self.game)
        return observation, *self._outcome(), {}

    def render(self) -> Any:
        """The picture, if `render_mode` asks for one."""
        return None if self.render_mode is None else self._picture()

    def _picture(self) -> NDArray[np.uint8]:
        picture = np.empty(self._picture_shape, np.uint8)
        self.game._native.draw(picture)
        return picture

    def _checked(self, action: Any) -> int:
        if self._seed is None:
            raise StateError("call `reset` before `step`")
        number = operator.index(action)
        if not 0 <= number < len(self.moves):
            raise ValueError(f"an action is from 0 to {len(self.moves) - 1}, not {action}")
        return number

    def _hold(self, number: int) -> None:
        native = self.game._native
        native.clear_injected()
        for name, value in self.moves[number].items():
            if isinstance(value, bool | int):
                native.inject_button(name, bool(value), 0)
            else:
                native.inject_vector(name, value, 0)
        self._played.append(number)

    def _variable(self, name: str) -> float:
        """The game's, or else the world's; zero until it is set."""
        value = self.game.variables.get(name)
        return float(self.game.world.variables.get(name, 0) if value is None else value)

    def _outcome(self) -> tuple[float, bool, bool]:
        reward = 0.0
        if isinstance(self._reward, str):
            score = self._variable(self._reward)
            reward, self._score = score - self._score, score
        elif self._reward is not None:
            reward = float(self._reward(self.game))
        over = self.game.quitting
        if isinstance(self._terminated, str):
            over = over or self._variable(self._terminated) != 0
        elif self._terminated is not None:
            over = over or bool(self._terminated(self.game))
        return reward, over, self._max_steps is not None and len(self._played) >= self._max_steps

    def __getstate__(self) -> dict[str, Any]:
        if isinstance(self._source, Game):
            raise TypeError("to pickle an Env, give it a game's folder or a function that makes the game")
        return {name: value for name, value in vars(self).items() if name not in ("game", "_beginning")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(0)
        if self._seed is None:
            return
        self._begin(self._seed)
        for number in state["_played"]:
            self._hold(number)
            self.game.step(self._ticks_per_step)
        self._score = state["_score"]


def _moves(game: Game, actions: Sequence[str] | Sequence[Move]) -> list[Move]:
    kinds = game.input.actions
    given = [action for action in actions if not isinstance(action, str)]
    names = [action for action in actions if isinstance(action, str)]
    if isinstance(actions, str) or bool(given) == bool(names):
        raise ValueError("'actions' is a list of the names of actions, or a list of moves")
    for name in itertools.chain(names, *given):
        if name not in kinds:
            raise NotFoundError(f"the game has no action '{name}'{hint(name, kinds)}")
    if len(given) > _MOST_MOVES:
        raise ValueError(f"there can be {_MOST_MOVES} moves, not {len(given)}")
    if given:
        return [dict(move) for move in given]

    choices: list[Sequence[Any]] = [
        _DIRECTIONS if kinds[name] == "vector" else (False, True) for name in names
    ]
    if math.prod(map(len, choices)) > _MOST_MOVES:
        raise ValueError(f"those actions have more than {_MOST_MOVES} combinations; list the moves instead")
    return [
        {name: value for name, value in zip(names, values, strict=True) if np.any(value)}
        for values in itertools.product(*choices)
    ]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """`num_envs` copies of an `Env`, stepped and drawn on threads. One that ends is reset by its next step.

    Args:
        game: As for `Env`, but not a `Game` itself, since each copy needs its own.
        threads: By default one for each processor.
        options: The other keywords of `Env`.
    """

    def __init__(
        self, game: Source = DEMO, num_envs: int = 8, *, threads: int | None = None, **options: Any
    ) -> None:
        if isinstance(game, Game):
            raise TypeError("each copy needs a game of its own; pass a folder, or a function that makes one")
        if num_envs < 1 or (threads is not None and threads < 1):
            raise ValueError("'num_envs' and 'threads' must be at least 1")
        self.envs = [Env(game, **options) for _ in range(num_envs)]
        first = self.envs[0]
        self.num_envs = num_envs
        self.single_action_space, self.single_observation_space = first.action_space, first.observation_space
        self.action_space = batch_space(first.action_space, num_envs)
        self.observation_space = batch_space(first.observation_space, num_envs)
        self.render_mode = first.render_mode
        self.metadata = {**first.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self._threads = min(threads or os.cpu_count() or 1, num_envs)
        self._pool: ThreadPoolExecutor | None = None
        self._over = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Starts an episode in each. One seed is for the first, and counts up for the others."""
        seeds: Sequence[int | None] = [None] * self.num_envs
        if seed is not None:
            seeds = range(seed, seed + self.num_envs) if isinstance(seed, int) else seed
        self._over[:] = False
        return self._batch([env.reset(seed=each)[0] for env, each in zip(self.envs, seeds, strict=True)]), {}

    def step(
        self, actions: Any
    ) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Takes an action in each."""
        numbers = [
            env._checked(action) for env, action in zip(self.envs, np.asarray(actions).tolist(), strict=True)
        ]
        playing = np.flatnonzero(~self._over).tolist()
        for index in playing:
            self.envs[index]._hold(numbers[index])
        restarted = {index: self.envs[index].reset()[0] for index in np.flatnonzero(self._over).tolist()}

        first = self.envs[0]
        if first._observe is None:
            observations = np.empty((self.num_envs, *first._picture_shape), np.uint8)
            for index, picture in restarted.items():
                observations[index] = picture
            self._play(playing, observations)
        else:
            self._play(playing, None)
            observations = self._batch([first._observe(env.game) for env in self.envs])

        rewards = np.zeros(self.num_envs)
        terminated, truncated = np.zeros((2, self.num_envs), np.bool_)
        for index in playing:
            rewards[index], terminated[index], truncated[index] = self.envs[index]._outcome()
        self._over = terminated | truncated
        return observations, rewards, terminated, truncated, {}

    def _play(self, playing: list[int], pictures: NDArray[np.uint8] | None) -> None:
        """Each thread lets go of the GIL once, for its whole share, so that they do not queue for it."""
        ticks = self.envs[0]._ticks_per_step
        shares = [playing[thread :: self._threads] for thread in range(self._threads)]
        own, *others = [
            (
                [self.envs[index].game._native for index in share],
                ticks,
                [] if pictures is None else [pictures[index] for index in share],
            )
            for share in shares
        ]
        self._pool = self._pool or ThreadPoolExecutor(self._threads, "tickwork")
        jobs = [self._pool.submit(_native.Game.step_each, *work) for work in others]
        try:
            _native.Game.step_each(*own)
        finally:
            wait(jobs)
        for job in jobs:
            job.result()

    def _batch(self, observations: list[Any]) -> Any:
        space = self.single_observation_space
        return concatenate(space, observations, create_empty_array(space, self.num_envs))

    def render(self) -> Any:
        """Each one's picture, if `render_mode` asks for them."""
        return None if self.render_mode is None else tuple(env.render() for env in self.envs)

    def close_extras(self, **options: Any) -> None:
        """Ends the threads."""
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pool": None}


def _demo_is_over(game: Game) -> bool:
    return game.scene in ("won", "lost")


gymnasium.register(
    "Tickwork/Platformer-v0",
    "tickwork.gym:Env",
    kwargs={"reward": "coins", "terminated": _demo_is_over},
    max_episode_steps=3600,
)
