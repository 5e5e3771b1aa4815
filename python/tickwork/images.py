"""Images, and frames as NumPy arrays."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._helpers import rows
from .geometry import PathLike, colors

_RGB, _RGBA = 3, 4


class Frame(np.ndarray[tuple[int, ...], np.dtype[np.uint8]]):
    """A copy of a picture, as an array of rows, columns and RGBA bytes. It shows itself in a notebook."""

    def save(self, path: PathLike) -> None:
        """Writes a PNG."""
        Image(self).save(path)

    def _repr_png_(self) -> bytes | None:
        is_picture = self.dtype == np.uint8 and self.shape[2:] in ((_RGB,), (_RGBA,)) and self.size > 0
        return Image(self)._repr_png_() if is_picture else None

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # What is computed from a picture is plain numbers.
        return array[()] if array.ndim == 0 else array


def new_frame(size: tuple[int, int]) -> Frame:
    """Room for a picture of this width and height."""
    return Frame((int(size[1]), int(size[0]), _RGBA), np.uint8)


class Image:
    """Pixels to draw with, from an array of shape (height, width, 3 or 4) or from `load_image`."""

    __slots__ = ("_native",)

    def __init__(self, pixels: ArrayLike) -> None:
        array = colors(pixels)
        if array.shape[2:] != (_RGBA,):
            raise ValueError(f"pixels must have the shape (height, width, 3 or 4), not {np.shape(pixels)}")
        self._native = _native.Image(rows(array, np.uint8, array.shape[1:], "pixels"))

    @staticmethod
    def _wrap(native: _native.Image) -> Image:
        image = Image.__new__(Image)
        image._native = native
        return image

    def _frozen(self) -> Image:
        return self

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self._native.size()

    def frame(self) -> Frame:
        """A copy of its pixels."""
        frame = new_frame(self.size)
        self._native.read(frame)
        return frame

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an image's pixels can only be copied")
        return np.asarray(self.frame(), dtype)

    def save(self, path: PathLike) -> None:
        """Writes a PNG."""
        self._native.save(path)

    def _repr_png_(self) -> bytes:
        return self._native.png()

    def __reduce__(self) -> tuple[Any, ...]:
        return Image, (np.asarray(self.frame()),)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.size[0]}x{self.size[1]}>"


def bare_context(folder: PathLike = "") -> _native.Context:
    """A context for loading files, which runs no callbacks."""
    return _native.Context(Path(folder), dict)


def load_image(path: PathLike) -> Image:
    """Reads a PNG, a JPEG, or a GIF's first frame."""
    return Image._wrap(bare_context().load_image(os.fspath(path)))
