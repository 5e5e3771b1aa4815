"""The components of a game's interface. Each stands at its entity's position, in the screen's pixels."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Literal

from .components import Component
from .geometry import ColorLike, VectorLike

_WHITE = (255, 255, 255, 255)
_CLEAR = (0, 0, 0, 0)
_BACKGROUND = (24, 18, 40, 232)
_BORDER = (143, 134, 171, 255)
_INK = (248, 244, 234, 255)
_HIGHLIGHT = (245, 196, 85, 255)


class Label(Component, stock=True):
    """Text, in which `{name}` shows a variable, `{name:3}` pads it with zeros and `{name:.1}` rounds it."""

    text: str = ""
    font: str = ""
    size: float = 0
    wrap: float = 0
    line_spacing: float = 1
    opacity: float = 1
    color: ColorLike = _WHITE
    outline: ColorLike = _CLEAR
    shadow: ColorLike = _CLEAR
    layer: int = 0
    align: Literal["left", "center", "right"] = "left"
    vertical_align: Literal["top", "middle", "bottom"] = "top"
    in_world: bool = False
    visible: bool = True


class Icon(Component, stock=True):
    """A sprite, or as many of it as the variable `count` says."""

    sprite: str = ""
    count: str = ""
    slots: int = 0
    layer: int = 0
    spacing: VectorLike = (12, 0)
    color: ColorLike = _WHITE
    empty_color: ColorLike = (40, 30, 60, 160)


class Panel(Component, stock=True):
    """A box, centred on its entity, of two colours or of the nine-slice `frame`."""

    size: VectorLike = (120, 60)
    layer: int = -1
    frame: str = ""
    background: ColorLike = _BACKGROUND
    border: ColorLike = _BORDER


class _Widget(Component, stock=True):
    """The fields that all widgets have. Of the active ones, the newest takes the first player's input."""

    font: str = ""
    size: float = 0
    color: ColorLike = _INK
    highlight: ColorLike = _HIGHLIGHT
    active: bool = True
    frame: str = ""
    background: ColorLike = _BACKGROUND
    border: ColorLike = _BORDER


class Menu(_Widget, stock=True):
    """A column of the children that have a `Button`. Its entity is sent "chosen" and "cancelled"."""

    width: float = 120
    row_height: float = 14
    rows: int = 10
    selected: int = 0
    move_sound: str = ""
    choose_sound: str = ""


class Button(Component, stock=True):
    """A row of its parent's `Menu`. With a `variable` it is a setting, which left and right change."""

    text: str = ""
    variable: str = ""
    min: float = 0
    max: float = 10
    step: float = 1
    enabled: bool = True


class Dialogue(_Widget, stock=True):
    """A box that types its text out. A blank line starts a page. After the last, it is sent "dismissed"."""

    text: str = ""
    speaker: str = ""
    portrait: str = ""
    speed: float = 40
    lines: int = 2


class TextField(_Widget, stock=True):
    """One line to type in. Confirming it sets `variable` and sends its entity "submitted"."""

    text: str = ""
    placeholder: str = ""
    variable: str = ""
    width: float = 120
    max_length: int = 20


class Rule(Component, stock=True):
    """When something happens, does something. Unlike a callback, it can be saved."""

    on: str = ""
    pressed: str = ""
    becomes: str | Iterable[str] = frozenset()
    anyone: bool = False
    once: bool = False
    after: float = -1
    when: str = ""
    at_least: float = -sys.float_info.max
    at_most: float = sys.float_info.max
    reset_variables: bool = False
    set: str = ""
    add: str = ""
    amount: float = 1
    sound: str = ""
    particles: str = ""
    spawn: str = ""
    shake: float = 0
    send: str = ""
    command: Literal["none", "go_to", "push", "pop", "restart", "quit", "save", "load"] = "none"
    destroy: bool = False
    scene: str = ""
    fade: float = 0
