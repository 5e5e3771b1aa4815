"""A world: entities, physics, messages and time."""

from __future__ import annotations

import functools
import math
import operator
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _copying, _native, _spawning
from ._context import Context, Definition
from ._definitions import Definitions
from ._helpers import names, require_callable, signed, topic_name, unsigned
from ._spawning import SpawnOptions
from .components import Component, ComponentKind
from .entities import Entities
from .entity import Entity, locate
from .geometry import ColorLike, PathLike, Vec2, VectorLike
from .images import Frame, new_frame
from .maps import Map
from .messages import Listener, Message, Payload, Timer, Topic
from .physics import Physics
from .sound import Sound
from .surfaces import MAX_COMMANDS, MAX_VERTICES
from .variables import Random, Variables, WorldClock

AnyComponent = TypeVar("AnyComponent", bound=Component)
Clock = Literal["logic", "physics", "animation"]
Action = Callable[[], object]
Hearer = Callable[[Message], object]


class Snapshot:
    """A world at one moment, callbacks included. It is good for this process only."""

    __slots__ = ("_native",)

    def __init__(self) -> None:
        self._native = _native.Snapshot()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a snapshot cannot be pickled; pickle the world, or use `world.save()`")


class World(Physics, Definitions):
    """Entities, physics, messages and time, in memory that is reserved once.

    The same start and the same calls give the same state, bit for bit. One thread at a time may use a world.

    Args:
        physics: "arcade", "predictive" or "null".
        gravity: Pixels a second, each second.
        tick_rate: Ticks a second.
        max_entities: The room to reserve. Other limits follow it, unless `limits` names them.
        seed: Of `random`.
        map: A Tiled map, whose objects are spawned. Its properties override `physics` and `gravity`.
        partitioner: "grid" or "bsp".
        limits: By a component's name, or "timers", "listeners", "tweens", "variables", "springs" and so on.
        folder: Where files are named from; the working directory by default.
        define: Components, behaviours and states that the map names.
    """

    __slots__ = ("_defined_before", "_screen")

    def __init__(
        self,
        *,
        physics: str = "arcade",
        gravity: VectorLike = (0, 0),
        tick_rate: float = 60,
        max_entities: int = 2048,
        seed: int = 0,
        map: PathLike = "",
        partitioner: str = "grid",
        limits: Mapping[str, int] | None = None,
        folder: PathLike = ".",
        define: Iterable[Definition] = (),
    ) -> None:
        context = _make_context(folder, define)
        options = {
            "physics": physics,
            "gravity": gravity,
            "tick_rate": tick_rate,
            "max_entities": max_entities,
            "seed": signed(seed),
            "map": map,
            "partitioner": partitioner,
            "limits": dict(limits or {}),
        }
        self._attach(context, _native.World(context.native, options))

    def _attach(self, context: Context, native: _native.World) -> None:
        super()._attach(context, native)
        self._defined_before = len(context.history)
        self._screen: _native.Screen | None = None

    @classmethod
    def _wrap(cls, context: Context, native: _native.World) -> Self:
        world = cls.__new__(cls)
        world._attach(context, native)
        return world

    def __repr__(self) -> str:
        options = self.options
        return (
            f"<World at tick {self.ticks}: {self.entity_count} of {options['max_entities']} entities, "
            f"{options['physics']} physics>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _copying.unpack, (type(self), _copying.pack(self)), getattr(self, "__dict__", None)

    def describe(self) -> str:
        """Every entity and its components, as lines of text."""
        return self._native.describe()

    @property
    def options(self) -> Mapping[str, Any]:
        """What it was made with, after the map's properties."""
        return types.MappingProxyType(self._native.options())

    @property
    def reserved_bytes(self) -> int:
        """All the memory that it has reserved, its map aside."""
        return self._native.reserved_bytes()

    # Entities

    def spawn(
        self, recipe: str | None = None, *, position: VectorLike = (0, 0), **options: Unpack[SpawnOptions]
    ) -> Entity:
        """Makes an entity, from a recipe if one is named. Each keyword sets its attribute of that name.

        A `shape` collides, and is drawn if there is a `color`. A `sprite` is an image's path or a name.
        `components` is a list of components, or a dict of their fields by name.
        """
        return self._entity(self._native.spawn(*_spawning.arguments(self, recipe, dict(options)), position))

    def spawn_many(self, positions: ArrayLike, recipe: str | None = None, **options: Any) -> Entities:
        """Makes an entity at each row of an (N, 2) array; or none, if any cannot be made.

        It takes the keywords of `spawn`. A number, vector, colour or shape may be for all or for each.
        """
        return _spawning.spawn_many(self, positions, recipe, options)

    @property
    def entity_count(self) -> int:
        """How many entities are alive."""
        return self._native.entity_count()

    @property
    def entities(self) -> Entities:
        """Every entity, in the order of `read`."""
        return self.select()

    def named(self, name: str) -> Entity | None:
        """An entity with this name, if there is one."""
        return self._from_handle(self._native.named(name))

    def select(
        self,
        component: ComponentKind = "",
        *,
        layers: str | Iterable[str] = (),
        flags: str | Iterable[str] = (),
        without: str | Iterable[str] = (),
    ) -> Entities:
        """Those with the component, on one of `layers`, with all of `flags` and none of `without`."""
        name = self._context.component_name(component)
        found = self._native.select(name, names(layers), names(flags), names(without))
        return Entities._of(self, np.frombuffer(found, np.uint64))

    def each(self, kind: type[AnyComponent]) -> Iterator[tuple[Entity, AnyComponent]]:
        """Each entity with the component, and a view of that. The loop may spawn and destroy."""
        for entity in self.select(kind):
            if entity.alive and kind in entity:
                yield entity, kind._view(entity)

    def read(self, field: str) -> NDArray[Any]:
        """A copy of a field, with a row for each entity: "position", "velocity", "health.points".

        An entity's attribute has a row for each of `entities`, and "COMPONENT.FIELD" for each of
        `select(COMPONENT)`.
        """
        return self._holders(field).read(field)

    def write(self, field: str, values: ArrayLike) -> None:
        """Sets what `read` gives. If any value is refused, none is set."""
        self._holders(field).write(field, values)

    def _holders(self, field: str) -> Entities:
        return self.select(locate(field)[0] if "." in field else "")

    # Time

    def step(self, ticks: int = 1) -> None:
        """Runs whole ticks, letting other threads run meanwhile.

        If a callback raises, its tick is completed and the exception then leaves here.
        """
        self._native.step(operator.index(ticks))

    @property
    def ticks(self) -> int:
        """Ticks completed."""
        return self._native.ticks()

    @property
    def time(self) -> float:
        """Seconds since the world began; in a timer or a collision, the exact time of that."""
        return self._native.time("logic")

    def clock(self, name: Clock) -> WorldClock:
        """One of the three clocks, to pause it or change its speed."""
        self._native.time(name)
        return WorldClock(self._native, name)

    @overload
    def after(self, seconds: float, action: Action, *, owner: Entity | None = None) -> Timer: ...
    @overload
    def after(self, seconds: float, *, owner: Entity | None = None) -> Callable[[Action], Timer]: ...
    def after(self, seconds: float, action: Action | None = None, *, owner: Entity | None = None) -> object:
        """Calls `action` once, unless `owner` is destroyed first. Without `action` it is a decorator."""
        start = functools.partial(self._start_timer, seconds, False, owner)
        return start if action is None else start(action)

    @overload
    def every(self, seconds: float, action: Action, *, owner: Entity | None = None) -> Timer: ...
    @overload
    def every(self, seconds: float, *, owner: Entity | None = None) -> Callable[[Action], Timer]: ...
    def every(self, seconds: float, action: Action | None = None, *, owner: Entity | None = None) -> object:
        """Calls `action` again and again, while `owner` lives. Without `action` it is a decorator."""
        start = functools.partial(self._start_timer, seconds, True, owner)
        return start if action is None else start(action)

    def _start_timer(self, seconds: float, repeats: bool, owner: Entity | None, action: Action) -> Timer:
        require_callable(action)
        return Timer(self, self._native.start_timer(seconds, repeats, action, self._id_of(owner)))

    # Messages

    def send(self, topic: Topic, target: Entity | None = None, **payload: Unpack[Payload]) -> bool:
        """Delivers a message at once, to an entity or to the world's listeners. True if it was consumed."""
        return self._native.send(self._message(topic, target, **payload))

    def post(
        self,
        topic: Topic,
        target: Entity | None = None,
        *,
        delay: float = 0,
        period: float = 0,
        **payload: Unpack[Payload],
    ) -> Timer:
        """Delivers a message after `delay` seconds, and then every `period` if that is above zero.

        Unlike a callback, a waiting message can be saved and pickled.
        """
        return Timer(self, self._native.post(self._message(topic, target, **payload), delay, period))

    def post_from_thread(self, topic: Topic, value: float = 0, point: VectorLike = (0, 0)) -> None:
        """Queues a message for the next tick. Any thread may call this, even while another is stepping."""
        self._native.post_to_inbox(topic_name(topic), value, point)

    @overload
    def listen(
        self, topic: Topic, listener: Hearer, *, target: Entity | None = None, sender: Entity | None = None
    ) -> Listener: ...
    @overload
    def listen(
        self, topic: Topic, *, target: Entity | None = None, sender: Entity | None = None
    ) -> Callable[[Hearer], Listener]: ...
    def listen(
        self,
        topic: Topic,
        listener: Hearer | None = None,
        *,
        target: Entity | None = None,
        sender: Entity | None = None,
    ) -> object:
        """Hears a topic, perhaps only to `target` or from `sender`. Without `listener` it is a decorator.

        A listener that returns `True` consumes the message, so that nobody after it hears it.
        """
        if listener is None:
            return functools.partial(self.listen, topic, target=target, sender=sender)
        require_callable(listener, "message")
        callback = functools.partial(self._context.call_listener, listener)
        return Listener(
            self, self._native.listen(topic_name(topic), callback, self._id_of(target), self._id_of(sender))
        )

    def _message(
        self,
        topic: Topic,
        target: Entity | None,
        sender: Entity | None = None,
        value: float = 0,
        point: VectorLike = (0, 0),
        direction: VectorLike = (0, 0),
        word: str = "",
        down_tree: bool = False,
    ) -> _native.Message:
        ends = self._id_of(target), self._id_of(sender)
        return self._native.message(topic_name(topic), *ends, value, point, direction, word, down_tree)

    # Sound

    def play(
        self,
        sound: PathLike | Sound,
        *,
        at: VectorLike | None = None,
        volume: float = 1,
        pitch: float = 1,
        pan: float = 0,
    ) -> None:
        """Plays a spec by its name, a file, a `Sound`, or a built-in one such as "stock:coin".

        With `at`, it is panned by its place in the camera's view, and fades with distance outside that.
        """
        self._native.play(self._context.sound_name(sound), at, volume, pitch, pan)

    @property
    def music(self) -> str | None:
        """The name of the sound that loops; empty for silence, and None if that is left to the game."""
        return self._native.music()

    @music.setter
    def music(self, music: PathLike | Sound) -> None:
        self._native.set_music(self._context.sound_name(music))

    # Other state

    @property
    def variables(self) -> Variables:
        """Named values that rewind, hash and save with the world."""
        return Variables(self._native.variables(), lambda: self)

    @property
    def random(self) -> Random:
        """Random numbers that rewind, hash and save with the world."""
        return Random(self._native)

    # The map

    @property
    def map(self) -> Map | None:
        """Its map, as the file has it."""
        name = self.options["map"]
        return Map(self._context.native.load_map(name)) if name else None

    def tile(self, layer: str, cell: tuple[int, int]) -> int:
        """The tile in a (column, row) of a layer, as a Tiled id with its flip bits; zero if there is none."""
        return self._native.tile(layer, cell)

    def set_tile(self, layer: str, cell: tuple[int, int], tile: int) -> None:
        """Changes a cell, for drawing and physics. The change rewinds and saves with the world."""
        self._native.set_tile(layer, cell, tile)

    def object_entity(self, object_id: int) -> Entity | None:
        """The entity that stands for the map's object with this id, if it is alive."""
        return self._from_handle(self._native.object_entity(object_id))

    def frame(
        self,
        size: tuple[int, int] = (320, 180),
        *,
        center: VectorLike | None = None,
        zoom: float = 1,
        background: ColorLike = "black",
    ) -> Frame:
        """A picture of the world. Without a `center`, its origin is at the top left."""
        if not 0 < zoom < math.inf:
            raise ValueError(f"'zoom' must be above zero, not {zoom}")
        if self._screen is None or self._screen.size() != tuple(size):
            most = max(MAX_COMMANDS, 2 * self.options["max_entities"])
            self._screen = _native.Screen(self._context.native, size, 1, most, max(MAX_VERTICES, most))
        frame = new_frame(size)
        self._native.draw(
            self._screen, Vec2(*size) / (2 * zoom) if center is None else center, zoom, background, frame
        )
        return frame

    # Snapshots, hashes and saves

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """The whole state now. Passing an old snapshot reuses its memory."""
        snapshot = Snapshot() if into is None else into
        self._native.snapshot(snapshot._native)
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back, or forward, to a snapshot. Python's own objects stay as they are."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"expected what `world.snapshot()` gave, not {snapshot!r}")
        self._native.restore(snapshot._native)

    def hash(self) -> int:
        """64 bits that are the same whenever the state is, on any machine."""
        return self._native.hash()

    def hash_parts(self) -> dict[str, int]:
        """What `hash` is made of, by name, for finding where two worlds differ."""
        return {name: unsigned(part) for name, part in self._native.hash_parts().items()}

    def save(self) -> str:
        """Everything, as JSON that a later release can load. It refuses while there are callbacks."""
        return self._native.save()

    @classmethod
    def load(cls, saved: str, *, folder: PathLike = ".", define: Iterable[Definition] = ()) -> Self:
        """A new world from what `save` gave. Components that `define` does not list are dropped."""
        context = _make_context(folder, define)
        return cls._wrap(context, _native.World.load(context.native, saved))


def _make_context(folder: PathLike, definitions: Iterable[Definition]) -> Context:
    context = Context.standalone(Path(folder).absolute())
    for definition in definitions:
        context.define(definition)
    return context
