"""Components: an entity's data, which the engine stores, rewinds, hashes and saves."""

from __future__ import annotations

import enum
import functools
import inspect
import types
import typing
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, dataclass_transform

from ._helpers import hint, snake_case
from .geometry import Color, Vec2

if TYPE_CHECKING:
    from .entity import Entity

_KINDS: dict[object, str] = {
    bool: "boolean",
    int: "int64",
    float: "float64",
    str: "text",
    Vec2: "vec2",
    tuple[int, int]: "vec2i",
    Color: "color",
}
_MOST_CHOICES = 256


class FieldSpec(NamedTuple):
    """How the engine stores one field of a component that was defined in Python."""

    kind: str
    choices: type[enum.Enum] | None = None


@dataclass_transform()
class Component:
    """The base of components. Subclass it as you would write a dataclass:

        class Health(tw.Component):
            points: int = 3

        hero.add(Health(points=5))
        hero[Health].points -= 1

    A field is a `bool`, `int`, `float`, `str` (up to 63 bytes), `Vec2`, `tuple[int, int]`, `Color`,
    `Entity | None` or an enum. Files call the component by its class's name in snake case, unless the class
    is given a `name`.

    An instance that you make only holds values. One that `entity[Health]` or `add` gives is a view: it reads
    and writes the entity's own.
    """

    __slots__ = ("_entity", "_values")

    component_name: ClassVar[str] = ""
    _defaults: ClassVar[dict[str, Any]] = {}
    _is_stock: ClassVar[bool] = False
    if TYPE_CHECKING:
        _entity: ClassVar[Entity | None]
        _values: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, *, name: str | None = None, stock: bool = False) -> None:
        super().__init_subclass__()
        cls.component_name = name or snake_case(cls.__name__)
        cls._is_stock = stock
        cls._defaults = dict(cls._defaults)
        for field, annotation in inspect.get_annotations(cls).items():
            if "ClassVar" in str(annotation):
                continue
            if field.startswith("_") or hasattr(Component, field):
                raise TypeError(f"{cls.__name__} cannot have a field named '{field}'")
            cls._defaults[field] = vars(cls).get(field, _REQUIRED)
            setattr(cls, field, _Accessor(field))

    def __init__(self, *values: Any, **named: Any) -> None:
        title = type(self).__name__
        if len(values) > len(self._defaults):
            raise TypeError(f"{title} has {len(self._defaults)} fields, not {len(values)}")
        given = dict(zip(self._defaults, values, strict=False))
        for field, value in named.items():
            if field in given:
                raise TypeError(f"{title} was given '{field}' twice")
            if field not in self._defaults:
                raise TypeError(f"{title} has no field '{field}'{hint(field, self._defaults)}")
            given[field] = value
        for field, default in self._defaults.items():
            if default is _REQUIRED and field not in given:
                raise TypeError(f"{title} needs a value for '{field}'")
        self._bind(None, given)

    def _bind(self, entity: Entity | None, values: dict[str, Any]) -> None:
        object.__setattr__(self, "_entity", entity)
        object.__setattr__(self, "_values", values)

    @classmethod
    def _view(cls, entity: Entity) -> Self:
        view = cls.__new__(cls)
        view._bind(entity, {})
        return view

    def _read(self, field: str) -> Any:
        if self._entity is not None:
            return self._entity._read(self.component_name, field, required=True)
        return self._values.get(field, self._defaults[field])

    def _field_names(self) -> Iterable[str]:
        return self._defaults

    def as_dict(self) -> dict[str, Any]:
        """A copy of every field, by name."""
        return {field: self._read(field) for field in self._field_names()}

    if not TYPE_CHECKING:  # So that type checkers still find a misspelt field.

        def __setattr__(self, field, value):
            self._write(field, value)

    def _write(self, field: str, value: object) -> None:
        if isinstance(getattr(type(self), field, None), property):
            object.__setattr__(self, field, value)
        elif field not in self._field_names():
            raise AttributeError(
                f"'{self.component_name}' has no field '{field}'{hint(field, self._field_names())}"
            )
        elif self._entity is not None:
            self._entity._write(self.component_name, field, value, required=True)
        elif isinstance(self._values, types.MappingProxyType):
            name = type(self).__name__
            raise AttributeError(
                f"an entity has a copy of this {name}; change that, as in `entity[{name}].{field} = ...`"
            )
        else:
            self._values[field] = value

    def _hand_over(self) -> dict[str, Any]:
        """The values to copy into an entity. Changing them here afterwards would do nothing, so it raises."""
        if self._entity is not None:
            return self.as_dict()
        object.__setattr__(self, "_values", types.MappingProxyType(dict(self._values)))
        return dict(self._values) if self._is_stock else self.as_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self.as_dict()), ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Component):
            return NotImplemented
        return self.component_name == other.component_name and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        if self._entity is not None and not (self._entity.alive and self.component_name in self._entity):
            return f"<{self.component_name}, gone>"
        fields = ", ".join(f"{field}={value!r}" for field, value in self.as_dict().items())
        return f"{type(self).__name__}({fields})"


_REQUIRED = object()


class _Accessor:
    """Stands in a component's class for one field."""

    def __init__(self, field: str) -> None:
        self._field = field

    def __get__(self, component: Component | None, owner: type) -> Any:
        return self if component is None else component._read(self._field)


class NamedComponent(Component):
    """A view of a component that was asked for by name, as in `hero["visual"].opacity = 0.5`."""

    def _field_names(self) -> Iterable[str]:
        assert self._entity is not None
        return self._entity.world._context.fields_of(self.component_name)

    def __getattr__(self, field: str) -> Any:
        if field.startswith("_"):
            raise AttributeError(field)
        if field not in self._field_names():
            raise AttributeError(
                f"'{self.component_name}' has no field '{field}'{hint(field, self._field_names())}"
            )
        return self._read(field)

    def __setattr__(self, field: str, value: object) -> None:
        self._write(field, value)


@functools.cache
def view_class(name: str) -> type[NamedComponent]:
    """The class of the views of a component that has none of its own."""
    return types.new_class(name, (NamedComponent,), {"name": name, "stock": True})


ComponentKind: TypeAlias = type[Component] | str
"""A component's class or name."""
Components: TypeAlias = Iterable[Component] | Mapping[str, Mapping[str, Any]]
"""Components, or their fields by name as a recipe gives them."""


def field_specs(kind: type[Component]) -> dict[str, FieldSpec]:
    """Reads the annotations of a component's class."""
    from .entity import Entity

    hints = typing.get_type_hints(kind, localns={"Entity": Entity})
    specs = {}
    for field in kind._defaults:
        annotation = hints[field]
        if annotation in _KINDS:
            specs[field] = FieldSpec(_KINDS[annotation])
        elif annotation in (Entity, Entity | None):
            specs[field] = FieldSpec("entity")
        elif isinstance(annotation, enum.EnumType) and 0 < len(annotation) <= _MOST_CHOICES:
            specs[field] = FieldSpec("choice", typing.cast("type[enum.Enum]", annotation))
        else:
            raise TypeError(
                f"{kind.__name__}.{field} cannot be a {annotation!r}: state is plain data, so a field is a "
                "bool, int, float, str, tw.Vec2, tuple[int, int], tw.Color, tw.Entity | None or an enum"
            )
    return specs


def default_values(kind: type[Component]) -> dict[str, Any]:
    """The fields that have defaults. The engine starts the others from zero."""
    return {field: value for field, value in kind._defaults.items() if value is not _REQUIRED}
