"""Vectors, rectangles and colours. Each is a tuple, and a plain tuple is accepted in its place."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

VectorLike: TypeAlias = Sequence[float] | NDArray[Any]
"""Two numbers."""
RectLike: TypeAlias = Sequence[float] | NDArray[Any]
"""Four numbers: x, y, width and height."""
ColorLike: TypeAlias = str | Sequence[int] | NDArray[Any]
"""A CSS name, `#RGB`, `#RRGGBB`, `#RRGGBBAA`, or three or four numbers from 0 to 255."""
PathLike: TypeAlias = str | os.PathLike[str]

_OPAQUE = 255
_new = tuple.__new__


class Vec2(tuple[float, float]):
    """A point or a displacement, with x to the right and y down. Like any tuple, it never changes."""

    __slots__ = ()

    def __new__(cls, x: float = 0.0, y: float = 0.0) -> Vec2:
        return _new(cls, (float(x), float(y)))

    def __getnewargs__(self) -> tuple[float, float]:
        return self[0], self[1]

    @property
    def x(self) -> float:
        """To the right."""
        return self[0]

    @property
    def y(self) -> float:
        """Down."""
        return self[1]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(_READ_ONLY)

    def __setitem__(self, index: SupportsIndex, value: object) -> NoReturn:
        raise TypeError(_READ_ONLY)

    def __repr__(self) -> str:
        return f"Vec2({self[0]!r}, {self[1]!r})"

    def __add__(self, other: VectorLike) -> Vec2:  # type: ignore[override]
        x, y = other
        return Vec2(self[0] + x, self[1] + y)

    __radd__ = __add__

    def __sub__(self, other: VectorLike) -> Vec2:
        x, y = other
        return Vec2(self[0] - x, self[1] - y)

    def __rsub__(self, other: VectorLike) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self[0] * factor, self[1] * factor)

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self[0] / divisor, self[1] / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self[0], -self[1])

    def __abs__(self) -> float:
        return self.length

    def __bool__(self) -> bool:
        return self[0] != 0 or self[1] != 0

    @property
    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.dot(self))

    @property
    def angle(self) -> float:
        """Radians clockwise from the x axis. It is the same on every machine, which `math.atan2` is not."""
        return _native.angle_of(self)

    def dot(self, other: VectorLike) -> float:
        """The dot product."""
        x, y = other
        return float(self[0] * x + self[1] * y)

    def cross(self, other: VectorLike) -> float:
        """Positive when `other` is clockwise of this on screen."""
        x, y = other
        return float(self[0] * y - self[1] * x)

    def distance(self, other: VectorLike) -> float:
        """The distance to another point."""
        return (self - other).length

    def normalized(self) -> Vec2:
        """The same direction with length 1; zero stays zero."""
        length = self.length
        return self / length if length > 0 else self

    def rotated(self, angle: float) -> Vec2:
        """Turned clockwise on screen. It is the same on every machine, which `math.sin` is not."""
        return _new(Vec2, _native.rotated(self, angle))


_READ_ONLY = (
    "a Vec2 cannot be changed in place; assign a whole one, as in `hero.position += (1, 0)`, "
    "or for a position use `hero.x += 1`"
)


def vec2(pair: Sequence[float]) -> Vec2:
    """Wraps two floats that the engine gave."""
    return _new(Vec2, pair)


class Rect(NamedTuple):
    """An upright rectangle. It holds its left and top edges, but not its right and bottom ones."""

    x: float
    y: float
    width: float
    height: float

    @property
    def center(self) -> Vec2:
        """The point in its middle."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    def contains(self, point: VectorLike) -> bool:
        """Whether the point is inside."""
        x, y = point
        return bool(self.x <= x < self.x + self.width and self.y <= y < self.y + self.height)


class Color(NamedTuple):
    """An sRGB colour with straight alpha, each part from 0 to 255."""

    r: int
    g: int
    b: int
    a: int = _OPAQUE

    @staticmethod
    def parse(color: ColorLike) -> Color:
        """The colour that a name, a `#RRGGBB` code or some numbers stand for."""
        return Color(*_native.parse_color(color))


def colors(values: ArrayLike) -> NDArray[Any]:
    """Gives every colour of an array, or a single one, its four parts."""
    array = np.asarray(values)
    if array.dtype.kind == "U":
        return np.array([Color.parse(name) for name in array.flat], np.uint8).reshape(*array.shape, 4)
    if array.shape[-1:] == (3,):
        return np.concatenate([array, np.full((*array.shape[:-1], 1), _OPAQUE, np.uint8)], axis=-1)
    return array
