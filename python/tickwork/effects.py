"""Particles, depth and wireframes, which the worlds of a game can have."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

from .components import Component
from .geometry import ColorLike, VectorLike

Span: TypeAlias = float | tuple[float, float]


class EmitterSpec(TypedDict, total=False):
    """The keywords of `Game.define_emitter`, which are the keys of a `NAME.emitter.json`."""

    count: int
    """Particles in a burst."""
    rate: float
    """Particles a second from an `Emitter`."""
    life: Span
    """This and the next two are a number, or the least and the most."""
    speed: Span
    spin: Span
    area: VectorLike
    direction: float
    spread: float
    gravity: VectorLike
    drag: float
    sprite: str
    shape: Literal["square", "circle"]
    size: float
    scale: Span
    """This and the next are a number, or the values at birth and at death."""
    opacity: Span
    color: ColorLike
    end_color: ColorLike
    blend: Literal["alpha", "add", "multiply", "screen"]
    layer: int


class Emitter(Component, stock=True):
    """Streams the particles of the named `emitter`, while its entity has the flags in `when`."""

    emitter: str = ""
    offset: VectorLike = (0, 0)
    when: str | Iterable[str] = frozenset()
    active: bool = True


class Depth(Component, stock=True):
    """A distance into the screen, at which the entity is drawn in perspective. Collisions ignore it."""

    z: float = 0
    velocity: float = 0
    gravity: float = 0
    drag: float = 0
    min: float = -sys.float_info.max
    max: float = sys.float_info.max
    bounce: float = 0


class Wireframe(Component, stock=True):
    """Lines in space, around its entity."""

    shape: Literal["box", "sphere", "line", "mesh"] = "box"
    mesh: str = ""
    size: VectorLike = (32, 32)
    size_z: float = 32
    yaw: float = 0
    pitch: float = 0
    yaw_speed: float = 0
    pitch_speed: float = 0
    color: ColorLike = (255, 255, 255, 255)
    layer: int = 0


class Lens(Component, stock=True):
    """How the camera on its entity, or else every camera that has no lens, sees depth."""

    distance: float = 240
    eye_separation: float = 8
    stereo: Literal["off", "side_by_side", "anaglyph"] = "off"
