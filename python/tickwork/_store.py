"""Turns the engine's handles and field values into Python's objects, and back."""

from __future__ import annotations

import enum
import weakref
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._helpers import NO_ID, Id, signed, unsigned
from .components import Component
from .entity import Entity
from .errors import StaleEntityError
from .geometry import Color, vec2

if TYPE_CHECKING:
    from ._context import Context
    from .world import World

_set = object.__setattr__


class Store:
    """The part of `World` that users do not see."""

    __slots__ = ("__weakref__", "_context", "_known", "_native")

    def _attach(self, context: Context, native: _native.World) -> None:
        self._context = context
        self._native = native
        # One object for each entity that anyone holds, so that `is` works and a dead one is still recognised.
        self._known: weakref.WeakValueDictionary[int, Entity] = weakref.WeakValueDictionary()
        context.worlds[native.address()] = cast("World", self)

    def _entity(self, entity_id: Id) -> Entity:
        handle, serial = entity_id
        entity = self._known.get(handle)
        if entity is None or (serial != 0 and entity._id != entity_id):
            entity = self._known[handle] = Entity.__new__(Entity)
            _set(entity, "_world", self)
            _set(entity, "_id", entity_id)
        return entity

    def _entity_or_none(self, entity_id: Id) -> Entity | None:
        return self._entity(entity_id) if entity_id[0] else None

    def _from_handle(self, handle: int) -> Entity | None:
        handle = unsigned(handle)
        return self._entity((handle, self._native.serial(handle))) if handle else None

    def _id_of(self, entity: Entity | None) -> Id:
        if entity is None:
            return NO_ID
        if not isinstance(entity, Entity):
            raise TypeError(f"expected an entity, not {entity!r}")
        if entity._world is not cast("World", self):
            raise ValueError("the entity is of another world")
        return entity._id

    def _handle_of(self, entity: Entity | None) -> int:
        """For storing. State has no serial, so it could not tell a dead entity from its twin."""
        entity_id = self._id_of(entity)
        if not self._native.alive(entity_id) and self._native.serial(entity_id[0]):
            raise StaleEntityError("the entity is gone: it was born after the snapshot that was restored")
        return entity_id[0]

    def _loaded(self, component: str, field: str, value: Any) -> Any:
        kind, choices = self._context.fields_of(component)[field]
        match kind:
            case "vec2":
                return vec2(value)
            case "vec2i":
                return tuple(value)
            case "color":
                return Color.parse(value)
            case "entity":
                return self._from_handle(value or 0)
            case "flags":
                return frozenset(value)
        return value if choices is None else choices[value]

    def _stored(self, component: str, field: str, value: Any) -> Any:
        if isinstance(value, Entity):
            spec = self._context.fields_of(component).get(field)
            if spec is not None and spec.kind != "entity":
                raise TypeError(f"'{component}.{field}' cannot hold an entity")
            return signed(self._handle_of(value))
        if isinstance(value, enum.Enum):
            spec = self._context.fields_of(component).get(field)
            return value.name if spec is not None and spec.kind == "choice" else value
        return list(value) if isinstance(value, Set) else value

    def _stored_fields(self, component: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {field: self._stored(component, field, value) for field, value in fields.items()}

    def _component_values(self, component: Component) -> tuple[str, dict[str, Any]]:
        if not isinstance(component, Component):
            raise TypeError(f"expected a component, such as Health() or tw.Visual(), not {component!r}")
        name = self._context.component_name(type(component))
        return name, self._stored_fields(name, component._hand_over())
