"""The methods with which a game shows text, menus and particles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._helpers import require_callable, rows
from .effects import EmitterSpec
from .geometry import VectorLike
from .ui import Button, Dialogue, Label, Menu

if TYPE_CHECKING:
    from ._context import Context
    from .entity import Entity
    from .world import World


class Presentation:
    """Each of these acts on the top scene's world."""

    __slots__ = ()
    _context: Context

    if TYPE_CHECKING:
        _native: _native.Game

        @property
        def world(self) -> World: ...
        @property
        def size(self) -> tuple[int, int]: ...

    def spawn_text(self, text: str, position: VectorLike = (0, 0), **label: Any) -> Entity:
        """Shows a line of text, with any other fields of `Label`. In it, `{name}` shows a variable."""
        return self.world.spawn(position=position, components=[Label(text=text, **label)])

    def spawn_menu(
        self,
        buttons: Sequence[str] | Mapping[str, Callable[[], object]],
        position: VectorLike | None = None,
        **menu: Any,
    ) -> Entity:
        """Shows a menu, by default in the middle, with any fields of `Menu`.

        Give it a function for each button's text, or only the texts and listen on it for "chosen".
        """
        if isinstance(buttons, str):
            raise TypeError(f"expected a list of buttons, such as [{buttons!r}]")
        actions = list(buttons.values()) if isinstance(buttons, Mapping) else []
        for action in actions:
            require_callable(action)
        settings = Menu(**menu)
        if position is None:
            height = min(len(buttons), settings.rows) * settings.row_height
            position = (self.size[0] // 2, (self.size[1] - height) // 2)

        entity = self.world.spawn(position=position, components=[settings])
        try:
            for text in buttons:
                self.world.spawn(parent=entity, components=[Button(text)])
                self._context.native.intern(text)
            if actions:
                self.world.listen("chosen", lambda choice: actions[int(choice.value)](), target=entity)
        except BaseException:
            entity.destroy()
            raise
        return entity

    def spawn_dialogue(self, text: str, **dialogue: Any) -> Entity:
        """Shows a dialogue box, with any other fields of `Dialogue`. A blank line starts a new page."""
        return self.world.spawn(components=[Dialogue(text=text, **dialogue)])

    @property
    def focused_widget(self) -> Entity | None:
        """The menu, dialogue or text field that takes input."""
        return self.world._entity_or_none(self._native.focused_widget())

    def define_emitter(self, name: str, **spec: Unpack[EmitterSpec]) -> None:
        """Adds or replaces a kind of particles, for `emit_particles` and `Emitter`."""
        self._native.define_spec("emitter", name, dict(spec))

    def emit_particles(self, emitter: str, position: VectorLike, angle: float = 0) -> None:
        """Emits one burst. Particles rewind, but nothing in the game can see them."""
        self._native.emit_particles(emitter, position, angle)

    def define_mesh(self, name: str, points: ArrayLike, lines: Iterable[Iterable[int]]) -> None:
        """Adds or replaces a mesh for `Wireframe`: rows of x, y and z, and lines through them by number."""
        spec = {
            "points": rows(points, np.float64, (3,), "points").tolist(),
            "lines": [list(line) for line in lines],
        }
        self._native.define_spec("mesh", name, spec)

    @property
    def inspecting(self) -> bool:
        """Whether the inspector shows. F3 toggles it."""
        return self._native.inspecting()

    @inspecting.setter
    def inspecting(self, visible: bool) -> None:
        self._native.set_inspecting(bool(visible))

    def disable_inspector(self) -> None:
        """Hides the inspector and makes its keys do nothing, as a release may want."""
        self._native.disable_inspector()
