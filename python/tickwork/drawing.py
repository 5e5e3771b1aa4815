"""The painter, which draws shapes, images and text."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._helpers import rows
from .geometry import ColorLike, PathLike, RectLike, Vec2, VectorLike, colors, vec2
from .images import Image
from .maps import Map

_WHOLE = (0, 0, 0, 0)
CLEAR = (0, 0, 0, 0)
ORIGIN = (0, 0)


class Style(TypedDict, total=False):
    """The keywords that every drawing takes."""

    opacity: float
    blend: Literal["alpha", "add", "multiply", "screen"]
    smooth: bool
    """Blends between an image's pixels when it is scaled or turned."""
    layer: int
    """Higher layers are drawn later."""
    sort_y: float
    """Within a layer, greater values are drawn later. What ties is drawn in order."""


class Painter:
    """Draws on a frame. One that a callback is given is good only until that returns.

    What is out of sight, or placed at NaN, is left out. A `stroke` of zero fills a closed shape.
    """

    __slots__ = ("_files", "_native")

    def __init__(self, native: _native.Painter, files: _native.Context) -> None:
        self._native = native
        self._files = files

    @property
    def size(self) -> tuple[int, int]:
        """The frame's width and height."""
        return self._native.size()

    def _styled(
        self,
        color: ColorLike,
        stroke: float,
        /,
        opacity: float = 1,
        blend: str = "alpha",
        smooth: bool = False,
        layer: int = 0,
        sort_y: float = 0,
    ) -> _native.Painter:
        self._native.style(color, stroke, opacity, blend, smooth, layer, sort_y)
        return self._native

    def _find(self, image: Image | PathLike) -> _native.Image:
        return image._native if isinstance(image, Image) else self._files.load_image(os.fspath(image))

    @contextlib.contextmanager
    def view(
        self,
        position: VectorLike = ORIGIN,
        angle: float = 0,
        scale: VectorLike | float = 1,
        clip: RectLike | None = None,
    ) -> Iterator[None]:
        """Within a `with` block, scales, turns and moves all drawing, and clips it to `clip`, in pixels."""
        saved = self._native.save_view()
        self._native.change_view(
            position, angle, _pair(scale), clip is not None, _WHOLE if clip is None else clip
        )
        try:
            yield
        finally:
            self._native.restore_view(saved)

    def barrier(self) -> None:
        """Puts all that follows over all that came before, whatever their layers."""
        self._native.barrier()

    # Shapes

    def point(
        self, position: VectorLike, color: ColorLike = "white", *, stroke: float = 0, **style: Unpack[Style]
    ) -> None:
        """A dot."""
        self._styled(color, stroke, **style).point(position)

    def line(
        self,
        start: VectorLike,
        end: VectorLike,
        color: ColorLike = "white",
        *,
        stroke: float = 0,
        **style: Unpack[Style],
    ) -> None:
        """A straight line."""
        self._styled(color, stroke, **style).line(start, end)

    def polyline(
        self, points: ArrayLike, color: ColorLike = "white", *, stroke: float = 0, **style: Unpack[Style]
    ) -> None:
        """Joined lines."""
        self._styled(color, stroke, **style).polyline(rows(points, np.float64, (2,), "points"))

    def polygon(
        self, points: ArrayLike, color: ColorLike = "white", *, stroke: float = 0, **style: Unpack[Style]
    ) -> None:
        """A closed outline, which may be concave."""
        self._styled(color, stroke, **style).polygon(rows(points, np.float64, (2,), "points"))

    def rectangle(
        self, area: RectLike, color: ColorLike = "white", *, stroke: float = 0, **style: Unpack[Style]
    ) -> None:
        """An upright rectangle: x, y, width and height."""
        self._styled(color, stroke, **style).rectangle(area)

    def circle(
        self,
        center: VectorLike,
        radius: float,
        color: ColorLike = "white",
        *,
        stroke: float = 0,
        **style: Unpack[Style],
    ) -> None:
        """A disc or a ring."""
        self._styled(color, stroke, **style).circle(center, radius)

    # Images

    def image(
        self,
        image: Image | PathLike,
        position: VectorLike = ORIGIN,
        *,
        source: RectLike = _WHOLE,
        pivot: VectorLike = ORIGIN,
        scale: VectorLike | float = 1,
        angle: float = 0,
        flip_x: bool = False,
        flip_y: bool = False,
        tint: ColorLike = "white",
        **style: Unpack[Style],
    ) -> None:
        """An image, or its part `source`. It scales and turns about `pivot`, its top left unless given."""
        found = self._find(image)
        self._styled(tint, 0, **style).image(
            found, position, source, pivot, _pair(scale), angle, bool(flip_x), bool(flip_y)
        )

    def sprite(
        self,
        sprite: PathLike,
        position: VectorLike,
        *,
        time: float = 0,
        scale: VectorLike | float = 1,
        angle: float = 0,
        flip_x: bool = False,
        flip_y: bool = False,
        tint: ColorLike = "white",
        **style: Unpack[Style],
    ) -> None:
        """A sprite as an entity at `position` would show it, `time` seconds into its animation."""
        image, (source, (x, y)) = self._files.sprite_frame(os.fspath(sprite), time)
        pivot = (source[2] - x if flip_x else x, source[3] - y if flip_y else y)
        self._styled(tint, 0, **style).image(
            image, position, source, pivot, _pair(scale), angle, bool(flip_x), bool(flip_y)
        )

    def sprites(
        self,
        image: Image | PathLike,
        positions: ArrayLike,
        *,
        sources: ArrayLike | None = None,
        scales: ArrayLike | None = None,
        angles: ArrayLike | None = None,
        tints: ArrayLike | None = None,
        sort_ys: ArrayLike | None = None,
        pivot: VectorLike = ORIGIN,
        **style: Unpack[Style],
    ) -> None:
        """`image` for each row of an (N, 2) array. The other arrays have a row for each, or one for all.

        `sources` picks each one's part of a sheet, as x, y, width and height.
        """
        places = rows(positions, np.float64, (2,), "positions")

        def column(
            values: ArrayLike | None, dtype: DTypeLike, row: tuple[int, ...], name: str
        ) -> NDArray[Any]:
            return (
                np.empty((0, *row), dtype) if values is None else rows(values, dtype, row, name, len(places))
            )

        arrays = (
            column(sources, np.int32, (4,), "sources"),
            column(scales, np.float64, (2,), "scales"),
            column(angles, np.float64, (), "angles"),
            column(None if tints is None else colors(tints), np.uint8, (4,), "tints"),
            column(sort_ys, np.float64, (), "sort_ys"),
        )
        found = self._find(image)
        self._styled("white", 0, **style).images(found, places, *arrays, _WHOLE, pivot)

    def nine_slice(
        self,
        image: Image | PathLike,
        area: RectLike,
        border: int | tuple[int, int, int, int],
        *,
        source: RectLike = _WHOLE,
        tint: ColorLike = "white",
        **style: Unpack[Style],
    ) -> None:
        """Fills `area`, stretching all but the corners. `border` is left, top, right and bottom."""
        edges = (border, border, border, border) if isinstance(border, int) else border
        found = self._find(image)
        self._styled(tint, 0, **style).nine_slice(found, area, source, *edges)

    def mesh(
        self,
        positions: ArrayLike,
        *,
        image: Image | PathLike | None = None,
        texels: ArrayLike = ORIGIN,
        tints: ArrayLike = "white",
        indices: ArrayLike = (),
        **style: Unpack[Style],
    ) -> None:
        """Triangles of three `indices` each, or else of three `positions`. `texels` are in pixels."""
        corners = rows(positions, np.float64, (2,), "positions")
        found = None if image is None else self._find(image)
        self._styled("white", 0, **style).mesh(
            found,
            corners,
            rows(texels, np.float64, (2,), "texels", len(corners)),
            rows(colors(tints), np.uint8, (4,), "tints", len(corners)),
            rows(np.ravel(indices), np.uint32, (), "indices"),
        )

    def scanlines(
        self,
        image: Image | PathLike,
        area: RectLike,
        starts: ArrayLike,
        steps: ArrayLike = (1, 0),
        *,
        wrap: bool = True,
        tint: ColorLike = "white",
        **style: Unpack[Style],
    ) -> None:
        """Fills each row of `area` from a line through the image: a start, and a step for each pixel."""
        firsts = rows(starts, np.float64, (2,), "starts")
        found = self._find(image)
        self._styled(tint, 0, **style).scanlines(
            found, area, firsts, rows(steps, np.float64, (2,), "steps", len(firsts)), wrap
        )

    def map(self, level: Map, position: VectorLike = ORIGIN, *, time: float = 0, layer: int = 0) -> None:
        """A whole map, with its origin at `position` and its tiles `time` seconds into their animations."""
        self._styled("white", 0, layer=layer).map(level._native, position, time)

    # Text

    def text(
        self,
        text: object,
        position: VectorLike = ORIGIN,
        color: ColorLike = "white",
        *,
        font: PathLike = "default",
        size: float = 0,
        wrap: float = 0,
        line_spacing: float = 1,
        align: Literal["left", "center", "right"] = "left",
        vertical_align: Literal["top", "middle", "bottom"] = "top",
        outline: ColorLike = CLEAR,
        shadow: ColorLike = CLEAR,
        reveal: int = -1,
        **style: Unpack[Style],
    ) -> None:
        """Text, in the font's own size unless one is given, in lines no wider than `wrap`.

        `font` is a font's name or file. `reveal` draws only that many characters.
        """
        face = self._files.load_font(os.fspath(font))
        self._styled(color, 0, **style).text(
            str(text),
            position,
            face,
            size,
            wrap,
            line_spacing,
            align,
            vertical_align,
            outline,
            shadow,
            reveal,
        )

    def measure_text(
        self,
        text: object,
        *,
        font: PathLike = "default",
        size: float = 0,
        wrap: float = 0,
        line_spacing: float = 1,
    ) -> Vec2:
        """The width and height that `text` would take."""
        return vec2(
            self._native.measure(str(text), self._files.load_font(os.fspath(font)), size, wrap, line_spacing)
        )


def _pair(scale: VectorLike | float) -> object:
    return scale if hasattr(scale, "__len__") else (scale, scale)
