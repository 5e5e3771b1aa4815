"""Many entities at once, with their fields as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._helpers import hint, rows
from .entity import Entity, locate
from .errors import NotFoundError
from .geometry import colors

if TYPE_CHECKING:
    from .world import World

_ARRAY_FORMS: dict[str, tuple[type, tuple[int, ...]]] = {
    "boolean": (np.bool_, ()),
    "int32": (np.int32, ()),
    "uint32": (np.uint32, ()),
    "int64": (np.int64, ()),
    "float32": (np.float32, ()),
    "float64": (np.float64, ()),
    "vec2": (np.float64, (2,)),
    "vec2i": (np.int32, (2,)),
    "color": (np.uint8, (4,)),
    "flags": (np.uint32, ()),
}


class Entities(Sequence[Entity]):
    """A fixed list of entities, as `World.spawn_many` and `World.select` give. Index it as a NumPy array.

    A field is an attribute of an entity, such as "position", or "COMPONENT.FIELD", such as "health.points".
    """

    __slots__ = ("_ids", "_world")

    def __init__(self, world: World, entities: Sequence[Entity] = ()) -> None:
        self._world = world
        self._ids: NDArray[np.uint64] = np.array(
            [world._id_of(each) for each in entities], np.uint64
        ).reshape(-1, 2)

    @staticmethod
    def _of(world: World, ids: NDArray[np.uint64]) -> Entities:
        entities = Entities.__new__(Entities)
        entities._world, entities._ids = world, np.ascontiguousarray(ids.reshape(-1, 2))
        return entities

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Entity: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | list[int]) -> Entities: ...
    def __getitem__(self, index: int | slice | NDArray[Any] | list[int]) -> Entity | Entities:
        picked = self._ids[index, :]
        return (
            self._world._entity(tuple(picked.tolist()))
            if picked.ndim == 1
            else Entities._of(self._world, picked)
        )

    def __iter__(self) -> Iterator[Entity]:
        return (self._world._entity((handle, serial)) for handle, serial in self._ids.tolist())

    def __contains__(self, entity: object) -> bool:
        if not isinstance(entity, Entity) or entity.world is not self._world:
            return False
        handle, serial = entity._id
        # One that a callback first meets when it is already dead has no serial.
        same = (self._ids[:, 0] == handle) & ((self._ids[:, 1] == serial) | (serial == 0))
        return bool(same.any())

    def __repr__(self) -> str:
        return f"<{len(self)} entities>"

    def living(self) -> Entities:
        """Those that are still alive."""
        alive = self._world._native.alive
        return self[np.array([alive(entity) for entity in self._ids.tolist()], np.bool_)]

    def destroy(self) -> None:
        """Destroys those that are still alive."""
        for entity in self._ids.tolist():
            self._world._native.destroy(entity)

    def read(self, field: str) -> NDArray[Any]:
        """A copy of one field, with a row for each entity. One without the component gives the default."""
        component, name = locate(field)
        dtype, row = _ARRAY_FORMS[self._kind(component, name)]
        values: NDArray[Any] = np.empty((len(self), *row), dtype)
        self._world._native.read_many(self._ids, component, name, values.reshape(-1).view(np.uint8))
        return values

    def write(self, field: str, values: ArrayLike) -> None:
        """Sets one field from a row for each entity, or one value for all. If any is refused, none is set."""
        component, name = locate(field)
        kind = self._kind(component, name)
        array = rows(colors(values) if kind == "color" else values, *_ARRAY_FORMS[kind], field, len(self))
        self._world._native.write_many(self._ids, component, name, array.reshape(-1).view(np.uint8))

    def _kind(self, component: str, field: str) -> str:
        fields = self._world._context.fields_of(component)
        if field not in fields:
            raise NotFoundError(f"'{component}' has no field '{field}'{hint(field, fields)}")
        if fields[field].kind not in _ARRAY_FORMS:
            raise TypeError(
                f"'{component}.{field}' is not made of numbers, so loop over the entities instead"
            )
        return fields[field].kind
