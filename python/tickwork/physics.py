"""Gravity, springs and queries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack, cast

from . import _native
from ._helpers import names
from ._store import Store
from .entity import Entity
from .errors import StaleEntityError
from .geometry import Rect, RectLike, Vec2, VectorLike, vec2
from .shapes import Box, Shape, spec_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from .world import World


class Filter(TypedDict, total=False):
    """What a query may find."""

    mask: str | Iterable[str]
    """The layers to look on; all by default. The map is on "scenery"."""
    ignore: Entity | None
    sensors: bool
    """False by default."""
    one_way: bool
    """True by default. One-way surfaces stop only casts from above."""


class QueryHit(NamedTuple):
    """A body or a part of the map that a query found. Only a cast has a point, a normal and a fraction."""

    entity: Entity | None
    """`None` for the map."""
    point: Vec2
    normal: Vec2
    fraction: float
    """How far along the cast, from 0 to 1."""
    cell: tuple[int, int] | None
    """The column and row, if it is a tile."""

    @staticmethod
    def _from(world: World, found: list[Any]) -> QueryHit:
        handle, point, normal, fraction, cell = found
        return QueryHit(world._from_handle(handle), vec2(point), vec2(normal), fraction, cell and tuple(cell))


class _SpringField:
    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, spring: Spring | None, owner: type) -> float:
        if spring is None:
            return self  # type: ignore[return-value]
        return float(spring._fields()[self._name])

    def __set__(self, spring: Spring, value: float) -> None:
        spring._fields()
        spring._world._native.write_spring(spring._bits, {self._name: value})


class Spring:
    """A spring between two centres of mass. Its force is stiffness * stretch + damping * rate of stretch."""

    __slots__ = ("_bits", "_ends", "_world")

    def __init__(self, world: World, bits: int, ends: tuple[Entity, ...]) -> None:
        self._world, self._bits, self._ends = world, bits, ends

    stiffness = _SpringField("Force for each pixel of stretch.")
    damping = _SpringField("Force for each pixel a second of stretching.")
    rest_length = _SpringField("The length at which it neither pushes nor pulls.")
    trigger_length = _SpringField('Passing this length sends "spring_reached" to both ends; zero for none.')
    snap_length = _SpringField('At this length it breaks and sends "spring_snapped"; zero for never.')

    @property
    def length(self) -> float:
        """The distance between its ends."""
        return float(self._fields()["length"])

    @property
    def alive(self) -> bool:
        """False once it has snapped, or it or one of its ends has been destroyed."""
        return (
            all(end.alive for end in self._ends) and self._world._native.read_spring(self._bits) is not None
        )

    def destroy(self) -> None:
        """Removes it. It does nothing to a spring that is gone."""
        if self.alive:
            self._world._native.destroy_spring(self._bits)

    def _fields(self) -> Any:
        if not self.alive:
            raise StaleEntityError("the spring is gone")
        return self._world._native.read_spring(self._bits)

    def __repr__(self) -> str:
        return f"<Spring of length {self.length:g}>" if self.alive else "<Spring, gone>"


class Physics(Store):
    """The part of `World` that is about bodies."""

    __slots__ = ()

    @property
    def gravity(self) -> Vec2:
        """Pixels a second, each second."""
        return vec2(self._native.gravity())

    @gravity.setter
    def gravity(self, gravity: VectorLike) -> None:
        self._native.set_gravity(gravity)

    @property
    def overloaded_ticks(self) -> int:
        """How many ticks ran out of work budget or of room for contacts, so that bodies stopped short."""
        return self._native.overloaded_ticks()

    def spring(
        self,
        a: Entity,
        b: Entity | VectorLike,
        *,
        stiffness: float = 40,
        damping: float = 0,
        rest_length: float | None = None,
        trigger_length: float = 0,
        snap_length: float = 0,
    ) -> Spring:
        """Joins a body to another, or to a fixed point. By default it rests at the length that it has now."""
        fields: dict[str, object] = {
            "stiffness": stiffness,
            "damping": damping,
            "trigger_length": trigger_length,
            "snap_length": snap_length,
        }
        if rest_length is not None:
            if rest_length < 0:
                raise ValueError(f"'rest_length' must be at least 0, not {rest_length}")
            fields["rest_length"] = rest_length
        other = b if isinstance(b, Entity) else None
        if other is None:
            fields["anchor"] = b
        bits = self._native.make_spring(self._id_of(a), self._id_of(other), fields)
        return Spring(cast("World", self), bits, (a,) if other is None else (a, other))

    def cast_ray(self, start: VectorLike, end: VectorLike, **among: Unpack[Filter]) -> QueryHit | None:
        """The first surface on the way from `start` to `end`. What the ray starts inside is ignored."""
        return self._cast(None, start, end, 0, self._filter(**among))

    def cast_shape(
        self, shape: Shape, start: VectorLike, end: VectorLike, angle: float = 0, **among: Unpack[Filter]
    ) -> QueryHit | None:
        """The first surface that a circle, a box or a convex polygon would meet on that way."""
        return self._cast(shape, start, end, angle, self._filter(**among))

    def query_point(self, point: VectorLike, **among: Unpack[Filter]) -> list[QueryHit]:
        """The bodies that hold the point, and then the map if that does."""
        return self._overlaps(None, point, 0, self._filter(**among))

    def query_area(self, area: RectLike, **among: Unpack[Filter]) -> list[QueryHit]:
        """The same for what overlaps an upright rectangle."""
        box = Rect(*area)
        return self.query_shape(Box(box.width, box.height), box.center, **among)

    def query_shape(
        self, shape: Shape, position: VectorLike, angle: float = 0, **among: Unpack[Filter]
    ) -> list[QueryHit]:
        """The same for what overlaps a circle, a box or a convex polygon."""
        return self._overlaps(shape, position, angle, self._filter(**among))

    def _filter(
        self,
        mask: str | Iterable[str] = "all",
        ignore: Entity | None = None,
        sensors: bool = False,
        one_way: bool = True,
    ) -> _native.QueryFilter:
        return self._native.filter(names(mask), self._id_of(ignore), sensors, one_way)

    def _cast(
        self,
        shape: Shape | None,
        start: VectorLike,
        end: VectorLike,
        angle: float,
        among: _native.QueryFilter,
    ) -> QueryHit | None:
        found = self._native.cast({"shape": spec_of(shape)}, start, end, angle, among)
        return None if found is None else QueryHit._from(cast("World", self), found)

    def _overlaps(
        self, shape: Shape | None, at: VectorLike, angle: float, among: _native.QueryFilter
    ) -> list[QueryHit]:
        return [
            QueryHit._from(cast("World", self), found)
            for found in self._native.overlaps({"shape": spec_of(shape)}, at, angle, among)
        ]
