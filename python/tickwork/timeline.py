"""A game's past: snapshots, rewinding, replays and saves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import _native
from .geometry import PathLike
from .input import InputFrame


class GameSnapshot:
    """A whole game at one moment, good only for the game that made it."""

    __slots__ = ("_native",)

    def __init__(self) -> None:
        self._native = _native.GameSnapshot()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a snapshot cannot be pickled; use `game.save_bytes()`")


class Timeline:
    """The part of `Game` that moves through time."""

    __slots__ = ("_native",)
    _native: _native.Game

    def snapshot(self, into: GameSnapshot | None = None) -> GameSnapshot:
        """The whole game now: scenes, worlds, variables and input. Passing an old one reuses its memory."""
        snapshot = GameSnapshot() if into is None else into
        self._native.snapshot(snapshot._native)
        return snapshot

    def restore(self, snapshot: GameSnapshot) -> None:
        """Goes back, or forward, to a snapshot. Python's own objects stay as they are."""
        if not isinstance(snapshot, GameSnapshot):
            raise TypeError(f"expected what `game.snapshot()` gave, not {snapshot!r}")
        self._native.restore(snapshot._native)

    def hash(self) -> int:
        """64 bits that are the same whenever the state is. `tickwork run` prints them in hexadecimal."""
        return self._native.hash()

    @property
    def past_ticks(self) -> int:
        """How far back `rewind` and `rollback` can go, which the `rewind` setting limits."""
        return self._native.past_ticks()

    def rewind(self, ticks: int = 1) -> int:
        """Goes back by up to `ticks`, and says how far that was."""
        return self._native.rewind(ticks)

    def rollback(self, ticks: int, correct: Callable[[int, InputFrame], bytes | None]) -> None:
        """Runs the last `ticks` again. `correct` gets each one's number and input, and may give other."""
        self._native.rollback(ticks, lambda tick, frame: correct(tick, InputFrame(frame)))

    @property
    def resimulating(self) -> bool:
        """True in the ticks of a rollback or a seek."""
        return self._native.resimulating()

    def record(self, hash_period: int = 1) -> None:
        """Keeps all input, and hashes every so many ticks, for `save_replay`. Call it before any tick."""
        self._native.record(hash_period)

    def save_replay(self, path: PathLike) -> None:
        """Writes the run so far, less what was rewound."""
        self._native.write_recording(path)

    def play(self, replay: PathLike) -> bool:
        """Takes input from a replay until that ends; call it before the first tick.

        A tick whose hashes differ raises `DivergedError`. False if its hashes do not apply to this game.
        """
        return self._native.play(replay)

    @property
    def replay_ticks_left(self) -> int:
        """Ticks of the replay that are still to come."""
        return self._native.replay_ticks_left()

    def seek(self, tick: int) -> None:
        """Goes to the moment after a tick of the replay, forwards or back."""
        self._native.seek(tick)

    def save(self, slot: str = "quick") -> None:
        """Saves the game in its data folder. Inside a tick, that happens after it."""
        self._native.save(slot)

    def load(self, slot: str = "quick") -> None:
        """Loads a save into new worlds, so find entities again. Inside a tick, that happens after it."""
        self._native.load(slot)

    def has_save(self, slot: str = "quick") -> bool:
        """Whether there is a save in the slot."""
        return self._native.has_save(slot)

    def save_bytes(self) -> bytes:
        """What `save` would write."""
        return self._native.save_bytes()

    def load_bytes(self, saved: bytes) -> None:
        """Loads what `save_bytes` gave. If that fails, nothing changes."""
        self._native.load_bytes(saved)
