"""A game's input, read by the names of actions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from . import _native
from .geometry import Vec2, VectorLike, vec2

_MODIFIERS = ("shift", "ctrl", "alt", "meta", "repeat")


class Keystroke(NamedTuple):
    """One character that was typed, or else an editing key or a shortcut."""

    text: str
    key: str
    modifiers: frozenset[str]


class InputFrame(bytes):
    """All of one tick's input, as bytes that can be stored or sent."""

    __slots__ = ()

    def with_player(self, player: int, source: bytes) -> InputFrame:
        """A copy that has one player's part from another frame."""
        if not 0 <= player < _native.Game.max_players:
            raise ValueError(f"a player is from 0 to {_native.Game.max_players - 1}, not {player}")
        start = player * _native.Game.player_frame_size
        end = start + _native.Game.player_frame_size
        return InputFrame(self[:start] + source[start:end] + self[end:])


class Input:
    """This tick's input. Players count from 0.

    The stock actions are the vectors "move" and "aim", and the buttons "jump", "action", "pause", "confirm",
    "cancel", "rewind", "click", "left", "right", "up" and "down".
    """

    __slots__ = ("_native",)

    def __init__(self, native: _native.Game) -> None:
        self._native = native

    def held(self, action: str, player: int = 0) -> bool:
        """Whether it is down."""
        return self._native.held(action, player)

    def pressed(self, action: str, player: int = 0) -> bool:
        """True on the tick that it went down."""
        return self._native.pressed(action, player)

    def released(self, action: str, player: int = 0) -> bool:
        """True on the tick that it was let go."""
        return self._native.released(action, player)

    def vector(self, action: str, player: int = 0) -> Vec2:
        """At most 1 long. "move" is the arrows, WASD and the left stick."""
        return vec2(self._native.vector(action, player))

    def axis(self, action: str, player: int = 0) -> float:
        """The x of a vector, from -1 to 1, not shortened on a diagonal; 0 or 1 for a button."""
        return self._native.axis(action, player)

    @property
    def pointer(self) -> Vec2:
        """The screen's pixel under the mouse. `Game.pointer` is the point of the world."""
        return vec2(self._native.pointer())

    @property
    def wheel(self) -> tuple[int, int]:
        """Notches turned in this tick, positive to the right and away from the user."""
        return self._native.wheel()

    @property
    def typed(self) -> list[Keystroke]:
        """This tick's characters, editing keys and shortcuts, in order."""
        return [
            Keystroke(text, key, frozenset(name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1))
            for text, key, bits in self._native.typed()
        ]

    def set_typing(self, typing: bool) -> None:
        """While a text field has the focus, keys that type a character drive no action."""
        self._native.set_typing(typing)

    @property
    def frame(self) -> InputFrame:
        """All of this tick's input, for `Game.step` or `Game.rollback`."""
        return InputFrame(self._native.input_frame())

    @property
    def actions(self) -> dict[str, Literal["button", "vector"]]:
        """The kind of each action, by name."""
        return dict(self._native.actions())

    def bind(
        self, action: str, controls: str | Sequence[str] | Mapping[str, Any], player: int | None = None
    ) -> None:
        """Adds an action, or replaces its controls: `bind("fire", ["f", "pad_west"])`."""
        self._native.bind(action, controls, -1 if player is None else player)

    def save_controls(self) -> dict[str, Any]:
        """Every binding, as a controls spec."""
        return dict(self._native.controls())

    def apply_controls(self, spec: Mapping[str, Any]) -> None:
        """Lays a controls spec over the bindings."""
        self._native.apply_controls(dict(spec))

    def inject(self, action: str, value: bool | VectorLike = True, player: int = 0) -> None:
        """Holds a button or a vector from the next tick on, as a device would, until it is told otherwise."""
        if np.ndim(value) == 0:
            self._native.inject_button(action, bool(value), player)
        else:
            self._native.inject_vector(action, value, player)

    def inject_pointer(self, position: VectorLike) -> None:
        """Puts the mouse at a point of the window or, with no window, of the screen, until it next moves."""
        self._native.inject_pointer(position)

    def clear_injected(self) -> None:
        """Lets go of all that was injected."""
        self._native.clear_injected()
