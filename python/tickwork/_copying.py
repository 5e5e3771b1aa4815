"""Pickles a world: what was defined for it, the names it uses, and its state's bytes."""

from __future__ import annotations

import json
import pickle
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._context import Context
from .errors import DataError, StateError

if TYPE_CHECKING:
    from .world import World

Step = tuple[str, tuple[Any, ...]]

# State holds only the ids of names. A save spells them all out, among its other texts.
_JSON_TEXT = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')


class Packed(NamedTuple):
    version: str
    folder: Path
    options: dict[str, Any]
    # The state's layout depends on which components were defined before the world was made.
    defined_before: list[Step]
    defined_after: list[Step]
    assets: list[list[str]]
    words: set[str]
    header: list[int]
    state: bytes


def pack(world: World) -> Packed:
    context, native = world._context, world._native
    if context.game is not None:
        raise pickle.PicklingError(
            "a game's world cannot be pickled alone; use `game.save_bytes()`, or pickle a `tickwork.gym.Env`"
        )
    try:
        saved = native.save()
    except (StateError, DataError) as error:
        raise Unpicklable(str(error)) from None
    snapshot = _native.Snapshot()
    native.snapshot(snapshot)
    return Packed(
        _native.version,
        context.folder,
        native.options(),
        context.history[: world._defined_before],
        context.history[world._defined_before :],
        context.native.loaded_names(),
        {json.loads(word) for word in set(_JSON_TEXT.findall(saved))},
        snapshot.header(),
        snapshot.state(),
    )


class Unpicklable(StateError, pickle.PicklingError):
    """The world holds a callback, or is in the middle of a tick."""


def unpack(kind: type[World], packed: Packed) -> World:
    if packed.version != _native.version:
        raise DataError(f"the world was pickled by Tickwork {packed.version}; only `save` crosses releases")
    context = Context.standalone(packed.folder)
    _repeat(context, packed.defined_before)
    world = kind._wrap(context, _native.World(context.native, packed.options))
    _repeat(context, packed.defined_after)
    for word in packed.words:
        context.native.intern(word)
    for asset_kind, names in zip(("sprite", "character"), packed.assets, strict=True):
        for name in names:
            context.native.preload(asset_kind, name)
    snapshot = _native.Snapshot()
    snapshot.fill(packed.state, *packed.header)
    world._native.restore(snapshot)
    return world


def _repeat(context: Context, steps: list[Step]) -> None:
    for method, arguments in steps:
        getattr(context, method)(*arguments)
