"""Tiled maps, as their files have them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._helpers import names
from .geometry import PathLike, Rect, RectLike, Vec2, VectorLike
from .images import Image, bare_context


class MapLayer(NamedTuple):
    """A layer, with what its groups give it already combined."""

    name: str
    kind: Literal["tiles", "objects", "image"]
    class_name: str
    properties: dict[str, Any]
    visible: bool
    opacity: float
    offset: Vec2
    parallax: Vec2


class MapObject(NamedTuple):
    """An object of an object layer, in map pixels."""

    id: int
    name: str
    class_name: str
    properties: dict[str, Any]
    shape: Literal["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"]
    position: Vec2
    bounds: Rect
    angle: float
    outline: tuple[Vec2, ...]
    tile: int
    layer: str


class Map:
    """A Tiled map, from `load_map` or `World.map`. `World.set_tile` does not change it."""

    def __init__(self, native: _native.Map) -> None:
        self._native = native

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return dict(self._native.describe())

    @property
    def properties(self) -> dict[str, Any]:
        """Its custom properties."""
        return dict(self._facts["properties"] or {})

    @property
    def orientation(self) -> str:
        """One of "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"."""
        return str(self._facts["orientation"])

    @property
    def tile_size(self) -> tuple[int, int]:
        """The width and height of a cell."""
        width, height = self._facts["tile_size"]
        return width, height

    @property
    def cells(self) -> tuple[int, int, int, int]:
        """Its first column and row, which are zero unless it is infinite, and how many of each it has."""
        column, row, columns, rows = self._facts["cells"]
        return column, row, columns, rows

    @property
    def bounds(self) -> Rect:
        """The rectangle around its cells, in pixels."""
        return Rect(*self._facts["bounds"])

    @cached_property
    def layers(self) -> tuple[MapLayer, ...]:
        """From back to front, without the groups."""
        return tuple(
            MapLayer(
                name, kind, class_name, properties or {}, visible, opacity, Vec2(*offset), Vec2(*parallax)
            )
            for name, kind, class_name, properties, visible, opacity, offset, parallax in self._facts[
                "layers"
            ]
        )

    @cached_property
    def objects(self) -> tuple[MapObject, ...]:
        """The objects of every layer, in the file's order."""
        return tuple(
            made._replace(
                properties=made.properties or {},
                position=Vec2(*made.position),
                bounds=Rect(*made.bounds),
                outline=tuple(Vec2(*point) for point in made.outline),
            )
            for made in map(MapObject._make, self._native.objects())
        )

    def tiles(self, layer: str) -> NDArray[np.uint32]:
        """A copy of a layer's cells by row and column, as Tiled ids with their flip bits."""
        _, _, columns, rows = self.cells
        tiles = np.zeros((rows, columns), np.uint32)
        self._native.read_cells(layer, tiles)
        return tiles

    def tile_id(self, tileset: str, index: int) -> int:
        """The id that this map gives to a tile of a tileset."""
        return self._native.tile_id(tileset, index)

    def tile_properties(self, tile: int) -> dict[str, Any]:
        """A tile's custom properties."""
        return self._native.tile_properties(tile) or {}

    def cell_at(self, point: VectorLike) -> tuple[int, int]:
        """The column and row that hold a point. They may lie outside the map."""
        return self._native.cell_at(point)

    def cell_center(self, cell: tuple[int, int]) -> Vec2:
        """The middle of a cell."""
        return Vec2(*self._native.cell_center(cell))

    def cell_bounds(self, cell: tuple[int, int]) -> Rect:
        """The upright rectangle in which a cell's tile stands."""
        return Rect(*self._native.cell_box(cell))

    def picture(self, region: RectLike | None = None, hide: str | Sequence[str] = ()) -> Image:
        """The map, or a region of it, as Tiled exports it, without the layers that `hide` names."""
        return Image._wrap(
            self._native.picture(region is None, (0, 0, 0, 0) if region is None else region, names(hide))
        )

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()

    def __repr__(self) -> str:
        _, _, columns, rows = self.cells
        return f"<Map {self._facts['file']!r} of {columns}x{rows} cells in {len(self.layers)} layers>"


def load_map(path: PathLike) -> Map:
    """Reads a Tiled map, in XML or JSON, with its tilesets and images."""
    return Map(bare_context().load_map(os.fspath(path)))
