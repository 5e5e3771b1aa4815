"""The methods with which both a world and a game are told of new things."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike

from ._helpers import hint
from .images import Image
from .sound import Sound

if TYPE_CHECKING:
    from ._context import Context, Defined


class Definitions:
    """What a game's worlds share, and never rewind."""

    __slots__ = ()
    _context: Context

    if not TYPE_CHECKING:  # So that type checkers still find a misspelt attribute.

        def __setattr__(self, name, value):
            if not hasattr(type(self), name) and not hasattr(self, "__dict__"):
                owner = type(self).__name__.lower()
                raise AttributeError(
                    f"a {owner} has no attribute '{name}'{hint(name, dir(self)) or '.'} "
                    f"Keep data where it rewinds and saves, as in `{owner}.variables.{name} = ...`"
                )
            object.__setattr__(self, name, value)

    def define(self, definition: Defined) -> Defined:
        """Makes a component, a behaviour or a state known by its name, so that files can use it.

        It works as a class decorator. A class that code passes to the engine is defined by that.
        """
        self._context.define(definition)
        return definition

    def define_recipe(self, name: str, spec: Mapping[str, Any]) -> None:
        """Adds a recipe for `spawn`, written as a `NAME.recipe.json` is."""
        self._context.define_recipe(name, spec)

    def define_image(self, name: str, image: Image | ArrayLike) -> None:
        """Makes a copy of an image, or of an array of pixels, a sprite: `spawn(sprite=name)`."""
        self._context.define_image(name, image if isinstance(image, Image) else Image(image))

    def define_sound(self, name: str, sound: Sound) -> None:
        """Gives a sound a name, for components, scenes and recipes to use."""
        if not isinstance(sound, Sound):
            raise TypeError(f"expected a tw.Sound, not {sound!r}")
        self._context.define_sound(name, sound)

    def define_layers(self, *names: str) -> None:
        """Adds collision layers, up to 32 in all."""
        for name in names:
            self._context.define_flag("layer", name)

    def define_flags(self, *names: str) -> None:
        """Adds to what `Entity.flags` can hold, up to 32 in all."""
        for name in names:
            self._context.define_flag("state", name)

    def set_log_level(self, level: Literal["debug", "info", "warning", "error", "off"]) -> None:
        """Says how much the engine writes to standard error. It starts at "warning"."""
        self._context.native.set_log_level(level)
