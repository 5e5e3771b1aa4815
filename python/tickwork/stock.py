"""Classes for the engine's own components. Any component can also be reached by name: `hero["visual"]`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from .components import Component
from .geometry import ColorLike, VectorLike

if TYPE_CHECKING:
    from .entity import Entity


class Visual(Component, stock=True):
    """Draws an entity: its sprite, or else its shape."""

    sprite: str = ""
    color: ColorLike = (255, 255, 255, 255)
    opacity: float = 1
    layer: int = 0
    speed: float = 1
    offset: VectorLike = (0, 0)
    time: float = 0
    blend: Literal["alpha", "add", "multiply", "screen"] = "alpha"
    visible: bool = True
    flip_x: bool = False
    flip_y: bool = False
    y_sort: bool = False


class Actor(Component, stock=True):
    """Picks an entity's sprite from a character and the entity's flags."""

    character: str = ""
    facing: Literal["horizontal", "four_ways", "manual"] = "horizontal"


class Camera(Component, stock=True):
    """Shows a part of a game's world. It follows `target`, the entity named `follow`, or its own entity."""

    target: Entity | None = None
    follow: str = ""
    offset: VectorLike = (0, 0)
    dead_zone: VectorLike = (0, 0)
    smoothing: float = 0
    zoom: float = 1
    angle: float = 0
    bounds_min: VectorLike = (0, 0)
    bounds_max: VectorLike = (0, 0)
    viewport_position: VectorLike = (0, 0)
    viewport_size: VectorLike = (1, 1)
    order: int = 0
    keep_in_map: bool = True
    active: bool = True


class SoundLoop(Component, stock=True):
    """Loops a sound for as long as the entity has this."""

    sound: str = ""
    volume: float = 1
    pitch: float = 1
    positional: bool = True
