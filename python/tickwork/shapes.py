"""The shapes that bodies collide with. Each refuses a senseless size when it is made."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from . import _native
from .geometry import Vec2, VectorLike


@dataclass(frozen=True)
class Shape:
    """The base of `Circle`, `Box`, `KeepInside`, `Polygon` and `Polyline`."""

    _key: ClassVar[str]

    def __post_init__(self) -> None:
        _native.check_shape(spec_of(self))

    def _measures(self) -> object:
        raise TypeError("Shape is only a base; use Circle, Box, KeepInside, Polygon or Polyline")


@dataclass(frozen=True)
class Circle(Shape):
    """A disc, centred on the entity's position."""

    radius: float
    _key = "circle"

    def _measures(self) -> object:
        return self.radius


@dataclass(frozen=True)
class _Sized(Shape):
    width: float
    height: float

    def _measures(self) -> object:
        return self.width, self.height


class Box(_Sized):
    """A rectangle of this full width and height, centred on the entity's position."""

    _key = "box"


class KeepInside(_Sized):
    """A hollow box whose walls face inward. Its body is fixed unless it is kinematic."""

    _key = "keep_inside"


@dataclass(frozen=True, init=False)
class _Outlined(Shape):
    points: tuple[Vec2, ...]

    def __init__(self, points: Iterable[VectorLike]) -> None:
        object.__setattr__(self, "points", tuple(Vec2(x, y) for x, y in points))
        self.__post_init__()

    def _measures(self) -> object:
        return self.points


class Polygon(_Outlined):
    """Points relative to the entity's position, in either order. A concave one must be fixed or kinematic."""

    _key = "polygon"


class Polyline(_Outlined):
    """An open line, solid from both sides. Its body is fixed unless it is kinematic."""

    _key = "polyline"


def spec_of(shape: Shape | None) -> dict[str, object] | None:
    """A shape as a recipe writes it."""
    if shape is None:
        return None
    if not isinstance(shape, Shape):
        raise TypeError(f"expected a shape such as tw.Circle(8) or tw.Box(16, 24), not {shape!r}")
    measures = shape._measures()
    return {shape._key: measures}


def shape_from(spec: dict[str, Any] | None) -> Shape | None:
    """Undoes `spec_of`."""
    match spec:
        case {"circle": radius}:
            return Circle(radius)
        case {"box": size}:
            return Box(*size)
        case {"keep_inside": size}:
            return KeepInside(*size)
        case {"polygon": points}:
            return Polygon(points)
        case {"polyline": points}:
            return Polyline(points)
    return None
