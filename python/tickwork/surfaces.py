"""What can be drawn on outside a game: screens and canvases."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from .drawing import CLEAR, ORIGIN, Painter
from .geometry import Color, ColorLike, PathLike, RectLike
from .images import Frame, Image, bare_context, new_frame

MAX_COMMANDS = 32768
MAX_VERTICES = 65536


class Screen(Painter):
    """A frame of your own, drawn on the CPU with no game or window.

    Args:
        size: Its width and height.
        background: What it starts with.
        threads: How many draw at once. Any number gives the same pixels.
        max_commands: The most visible sprites, glyphs and shapes in a frame.
        max_vertices: The most corners of visible polygons and lines.
        folder: Where files are named from.
    """

    __slots__ = ()
    _native: _native.Screen

    def __init__(
        self,
        size: tuple[int, int],
        background: ColorLike = "black",
        *,
        threads: int = 1,
        max_commands: int = MAX_COMMANDS,
        max_vertices: int = MAX_VERTICES,
        folder: PathLike = "",
    ) -> None:
        files = bare_context(folder)
        super().__init__(_native.Screen(files, size, threads, max_commands, max_vertices), files)
        self.clear(background)

    def clear(self, background: ColorLike = "black") -> None:
        """Forgets what was drawn, and starts another frame."""
        self._native.begin(background)

    def render(self) -> None:
        """Turns what was drawn into pixels without copying them out, letting other threads run meanwhile."""
        self._native.render()

    def frame(self) -> Frame:
        """Renders, and gives a copy of the pixels."""
        frame = new_frame(self.size)
        self._native.read(frame)
        return frame

    def _repr_png_(self) -> bytes | None:
        return self.frame()._repr_png_()

    def __repr__(self) -> str:
        return f"<Screen of {self.size[0]}x{self.size[1]}>"


class Canvas(Image):
    """An image that can change. `canvas[x, y]` reads and sets a pixel; what falls outside it is ignored."""

    __slots__ = ("_canvas",)

    def __init__(self, size: tuple[int, int], fill: ColorLike = CLEAR) -> None:
        self._hold(_native.Canvas(size, fill))

    def _hold(self, canvas: _native.Canvas) -> None:
        self._canvas = canvas
        self._native = canvas.image()

    def _frozen(self) -> Image:
        return Image(self.frame())

    def __reduce__(self) -> tuple[Any, ...]:
        return Canvas, (self.size,), self._frozen()

    def __setstate__(self, pixels: Image) -> None:
        self.paste(pixels)

    def __getitem__(self, position: tuple[int, int]) -> Color:
        return Color(*self._canvas.get(position))

    def __setitem__(self, position: tuple[int, int], color: ColorLike) -> None:
        self._canvas.fill((*position, 1, 1), color)

    def fill(self, color: ColorLike, area: RectLike | None = None) -> None:
        """Replaces the pixels of an area, or all."""
        self._canvas.fill((*ORIGIN, *self.size) if area is None else area, color)

    def flood_fill(self, start: tuple[int, int], color: ColorLike) -> None:
        """Recolours the pixels of `start`'s colour that are joined to it by their sides."""
        self._canvas.flood_fill(start, color)

    def copy(self, area: RectLike | None = None) -> Canvas:
        """A new canvas that holds an area of this one, or all."""
        copy = Canvas.__new__(Canvas)
        copy._hold(self._canvas.copy((*ORIGIN, *self.size) if area is None else area))
        return copy

    def paste(self, pixels: Image | ArrayLike, position: tuple[int, int] = ORIGIN) -> None:
        """Replaces pixels with those of an image or an array, whose top left goes at `position`."""
        self._canvas.paste((pixels if isinstance(pixels, Image) else Image(pixels))._native, position)

    @contextlib.contextmanager
    def paint(self) -> Iterator[Painter]:
        """Gives a `with` block a painter, whose drawing goes over the canvas at the end of the block."""
        screen = Screen(self.size, CLEAR)
        yield screen
        screen._native.draw_on(self._canvas)
