"""Sorts the keywords of `spawn` into what the engine takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ._helpers import hint, rows
from .behaviours import Behaviour, State
from .components import Components
from .entities import Entities
from .entity import SHORTHANDS, Entity
from .geometry import ColorLike, PathLike, VectorLike
from .shapes import Shape, spec_of

if TYPE_CHECKING:
    from .world import World


class SpawnOptions(TypedDict, total=False):
    """The keywords of `World.spawn`. Each sets the attribute of an `Entity` that has its name."""

    name: str
    parent: Entity | None
    angle: float
    scale: VectorLike | float
    shape: Shape | None
    velocity: VectorLike
    spin: float
    fixed: bool
    kinematic: bool
    sensor: bool
    one_way: bool
    drop_through: bool
    upright: bool
    mass: float
    elasticity: float
    friction: float
    gravity_scale: float
    acceleration: VectorLike
    layers: str | Iterable[str]
    mask: str | Iterable[str]
    drag: float
    terminal_velocity: float
    thrust: VectorLike
    top_speed: float
    thrust_acceleration: float
    thrust_deceleration: float
    max_slope: float
    sprite: PathLike | None
    color: ColorLike | None
    opacity: float
    layer: int
    visible: bool
    flip_x: bool
    flip_y: bool
    y_sort: bool
    character: str
    flags: str | Iterable[str]
    behaviour: str | type[Behaviour] | Behaviour
    state: str | type[State]
    components: Components


_PASSED_ON = frozenset({"name", "sprite", "character"})


def arguments(world: World, recipe: str | None, options: dict[str, Any]) -> tuple[Any, Any, Any, Any]:
    """The spec, parent, angle and scale for the engine's `spawn`. It uses `options` up."""
    parent = world._id_of(options.pop("parent", None))
    angle = options.pop("angle", 0.0)
    if not hasattr(angle, "__float__"):
        raise TypeError(f"'angle' must be a number, not {angle!r}")
    scale = options.pop("scale", 1.0)
    components = _components(world, options.pop("components", ()))
    body: dict[str, Any] = {}
    spec = {
        "recipe": recipe,
        "shape": spec_of(options.pop("shape", None)),
        "body": body,
        "components": components,
    }
    for key, value in options.items():
        if key in _PASSED_ON:
            spec[key] = value
        elif key == "behaviour":
            spec[key] = world._context.code_name(value)
        elif key == "state":
            components.setdefault("machine", {})[key] = world._context.code_name(value)
        elif key not in SHORTHANDS:
            known = [*SpawnOptions.__annotations__, "position"]
            raise TypeError(f"spawn has no keyword '{key}'{hint(key, known) or '; give it in a component'}")
        elif not (key == "color" and value is None):
            component = SHORTHANDS[key][0]
            fields = body if component == "body" else components.setdefault(component, {})
            fields[key] = world._stored(component, key, value)
    return spec, parent, angle, scale if hasattr(scale, "__len__") else (scale, scale)


def _components(world: World, components: Components) -> dict[str, dict[str, Any]]:
    if isinstance(components, Mapping):
        return {name: world._stored_fields(name, fields) for name, fields in components.items()}
    return dict(map(world._component_values, components))


def spawn_many(world: World, positions: ArrayLike, recipe: str | None, options: dict[str, Any]) -> Entities:
    places = rows(positions, np.float64, (2,), "positions")
    varying = {key: options.pop(key) for key, value in list(options.items()) if _varies(world, key, value)}
    shapes = varying.pop("shape", ())
    if len(shapes) not in (0, len(places)):
        raise ValueError(f"there are {len(places)} positions but {len(shapes)} shapes")

    ids = np.empty((len(places), 2), np.uint64)
    world._native.spawn_many(*arguments(world, recipe, options), places, ids)
    entities = Entities._of(world, ids)
    try:
        # A body must be fixed before it can be given a concave shape.
        for key, values in varying.items():
            entities.write(key, values)
        for entity, shape in zip(entities, shapes, strict=False):
            entity.shape = shape
    except BaseException:
        entities.destroy()
        raise
    return entities


def _varies(world: World, key: str, value: Any) -> bool:
    """Whether a keyword has a value for each entity, rather than one for all."""
    if key == "shape":
        return isinstance(value, list | tuple)
    if key not in SHORTHANDS:
        return False
    kind = world._context.fields_of(SHORTHANDS[key][0])[key].kind
    if kind in ("flags", "name"):
        return False
    array = np.asarray(value)
    has_parts = kind == "vec2" or (kind == "color" and array.dtype.kind != "U")
    return array.ndim > int(has_parts)
