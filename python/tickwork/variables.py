"""The state of a world besides its entities: variables, random numbers and clocks."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, MutableMapping, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native as engine
from ._helpers import hint, signed, unsigned
from .entity import Entity
from .geometry import vec2

if TYPE_CHECKING:
    from .world import World

Item = TypeVar("Item")


class Variables(MutableMapping[str, Any]):
    """A dict in the engine's state: `variables["score"] += 1`, or `variables.score += 1`.

    A value is a bool, an int, a float, a vector, an entity, or a text of up to 63 bytes.
    """

    __slots__ = ("_native", "_world")
    _native: engine.Variables
    _world: Callable[[], World]

    def __init__(self, native: engine.Variables, world: Callable[[], World]) -> None:
        object.__setattr__(self, "_native", native)
        object.__setattr__(self, "_world", world)

    def __getitem__(self, name: str) -> Any:
        match value := self._native.read(name):
            case None:
                raise KeyError(name)
            case list():
                return vec2(value)
            case dict():
                return self._world()._from_handle(value["entity"])
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, Entity) or value is None:
            value = {"entity": signed(self._world()._handle_of(value))}
        self._native.write({name: value})

    def __delitem__(self, name: str) -> None:
        if not self._native.erase(name):
            raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._native.read_all()))

    def __len__(self) -> int:
        return len(self._native.read_all())

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no variable '{name}' has been set{hint(name, self)}") from None

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(Variables, name):
            raise AttributeError(f"'{name}' is a method of a dict; write `variables[{name!r}] = ...`")
        self[name] = value

    def __repr__(self) -> str:
        return f"Variables({dict(self)!r})"


class Random:
    """A world's own generator. Unlike the `random` module it is state, so replays and rewinds repeat it."""

    __slots__ = ("_native",)

    def __init__(self, native: engine.World) -> None:
        self._native = native

    def seed(self, seed: int) -> None:
        """Starts the sequence afresh."""
        self._native.seed(unsigned(seed))

    def random(self) -> float:
        """From 0 up to, but not including, 1."""
        return self._native.random_uniform()

    def uniform(self, low: float, high: float) -> float:
        """A number between the two."""
        return low + (high - low) * self.random()

    def randint(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        count = operator.index(high) - operator.index(low) + 1
        if not 0 < count <= 2**64:
            raise ValueError(f"cannot pick a whole number from {low} to {high}")
        return low + self._native.random_bits() % count

    def chance(self, probability: float) -> bool:
        """True this often."""
        return self.random() < probability

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        if len(items) == 0:
            raise IndexError("cannot choose from no items")
        return items[self.randint(0, len(items) - 1)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Puts the items in a random order."""
        for last in range(len(items) - 1, 0, -1):
            other = self.randint(0, last)
            items[last], items[other] = items[other], items[last]


class WorldClock:
    """The clock of a world's logic (behaviours and timers), its physics, or its animation and tweens."""

    __slots__ = ("_name", "_native")

    def __init__(self, native: engine.World, name: str) -> None:
        self._native, self._name = native, name

    @property
    def time(self) -> float:
        """Seconds that it has run."""
        return self._native.time(self._name)

    @property
    def scale(self) -> float:
        """How fast it runs, from 0 to 1,000. A change takes effect from the next tick."""
        return self._native.clock_scale(self._name)

    @scale.setter
    def scale(self, scale: float) -> None:
        self._native.set_clock_scale(self._name, scale)

    @property
    def paused(self) -> bool:
        """Whether it stands still."""
        return self._native.paused(self._name)

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._native.set_paused(self._name, bool(paused))
