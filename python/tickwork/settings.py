"""The keywords that a game's methods take, and its statistics."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from .geometry import ColorLike, PathLike, VectorLike


class Settings(TypedDict, total=False):
    """The keywords of `Game`: the keys of `game.json`, with those of its `world` beside them."""

    size: tuple[int, int]
    """In logical pixels; (320, 180) by default."""
    background: ColorLike
    start: PathLike
    """The first scene or map."""
    rewind: float
    """Seconds of the past to keep."""
    rewind_megabytes: int
    scaling: Literal["integer", "fit", "stretch"]
    fullscreen: bool
    vsync: bool
    music: str
    sample_rate: int
    max_voices: int
    threads: int
    max_variables: int
    max_commands: int
    max_tiles: int
    max_vertices: int
    max_passes: int
    flags: Sequence[str]
    layers: Sequence[str]
    variables: dict[str, Any]
    controls: dict[str, Any]
    scenes: dict[str, Any]
    physics: str
    gravity: VectorLike
    tick_rate: float
    max_entities: int
    seed: int
    map: PathLike
    partitioner: str
    limits: dict[str, int]
    data_folder: PathLike
    """Where saves and crash reports go; by default a folder named for the title among the user's own data."""


class RunOptions(TypedDict, total=False):
    """The keywords of `Game.run`, which are options of `tickwork run`. Its `arguments` take the others."""

    headless: bool
    renderer: Literal["cpu", "gpu"]
    record: PathLike
    replay: PathLike
    screenshot: PathLike
    gif: PathLike
    watch: bool
    check: bool


class Transition(TypedDict, total=False):
    """How one scene gives way to another."""

    fade: float
    """Seconds to fade out and in again."""
    color: ColorLike
    entrance: str
    """Any name, which the new scene reads as `Game.entrance`."""


class FrameStats(NamedTuple):
    """The rates of the last half second of a running game, and its totals."""

    frames_per_second: float
    ticks_per_second: float
    longest_frame: float
    frames: int
    dropped_seconds: float
