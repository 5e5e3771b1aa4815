"""Messages, and the handles of the timers, listeners and tweens that send and hear them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypedDict

from ._helpers import Id
from .geometry import Vec2, VectorLike, vec2

if TYPE_CHECKING:
    from .entity import Entity
    from .world import World

Topic: TypeAlias = str | Enum
"""What a message is about. A member of an enum stands for the text `Class.MEMBER`."""


class Payload(TypedDict, total=False):
    """What a message may carry. Its meaning is up to the topic."""

    sender: Entity | None
    value: float
    point: VectorLike
    direction: VectorLike
    word: str
    down_tree: bool
    """Also offers it to the target's descendants, parents first, until one consumes it."""


class Message(NamedTuple):
    """An event, a command or a timer, as a listener gets it."""

    topic: str
    target: Entity | None
    sender: Entity | None
    value: float
    point: Vec2
    direction: Vec2
    word: str
    time: float
    """Seconds since the world began."""

    @staticmethod
    def _from(
        world: World,
        topic: str,
        target: Id,
        sender: Id,
        value: float,
        point: tuple[float, float],
        direction: tuple[float, float],
        word: str,
        time: float,
    ) -> Message:
        entity = world._entity_or_none
        return Message(topic, entity(target), entity(sender), value, vec2(point), vec2(direction), word, time)


class Hit(NamedTuple):
    """An impact, or a moment of a contact, as one of its two bodies meets it."""

    time: float
    """Seconds since the world began."""
    other: Entity | None
    """`None` for the map."""
    point: Vec2
    normal: Vec2
    """From `other` to this body."""
    impulse: float
    entity: Entity
    """This body."""


@dataclass(frozen=True)
class _Handle:
    _world: World = field(repr=False)
    _bits: int = field(repr=False)


class Timer(_Handle):
    """A callback or a message that is waiting for its time."""

    @property
    def remaining(self) -> float | None:
        """Seconds until it is due, or `None` if it is over."""
        seconds: float | None = self._world._native.remaining(self._bits)
        return seconds

    def cancel(self) -> bool:
        """Stops it. False if it was over already."""
        return self._world._native.cancel_timer(self._bits)


class Listener(_Handle):
    """A callback that hears a topic."""

    def cancel(self) -> bool:
        """Stops it. False if it had stopped already."""
        return self._world._native.cancel_listener(self._bits)


class Tween(_Handle):
    """A field on its way to another value."""

    def cancel(self) -> bool:
        """Leaves the field where it is now. False if the tween was over already."""
        return self._world._native.cancel_tween(self._bits)
