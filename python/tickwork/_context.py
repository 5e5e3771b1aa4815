"""What a game's worlds share: files, component types, code by name, and the callbacks in use."""

from __future__ import annotations

import enum
import functools
import os
import weakref
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from . import _native
from ._helpers import Id
from .behaviours import Behaviour, Named, State, overridden
from .components import Component, ComponentKind, FieldSpec, default_values, field_specs
from .drawing import Painter
from .geometry import PathLike
from .images import Image
from .kit import KitComponent
from .messages import Message
from .sound import Sound

if TYPE_CHECKING:
    from .game import Game
    from .world import World

Definition: TypeAlias = type[Component] | type[Behaviour] | type[State] | Behaviour | State
"""What `define` takes."""
Defined = TypeVar("Defined", bound=Definition)

# The engine names these by id alone, and a behaviour's `message` is given their text.
_ENGINE_TOPICS = (
    "tick collision contact_begin contact_stay contact_end crushed spring_reached spring_snapped "
    "animation_end saved save_failed loaded load_failed shake "
    "jumped landed damage heal hurt died respawned stomped collected checkpoint_reached door_opened "
    "door_locked path_end chosen cancelled dismissed submitted"
)


class Callbacks(dict[int, Callable[..., object]]):
    """The engine holds only the keys, so the collector sees every cycle through a callback."""


class Context:
    def __init__(self, native: _native.Context, callbacks: Callbacks, folder: Path) -> None:
        self.native = native
        self.folder = folder
        self.game: Game | None = None
        self.worlds: weakref.WeakValueDictionary[int, World] = weakref.WeakValueDictionary()
        # What was added, as methods and their arguments, for a copy of this to repeat.
        self.history: list[tuple[str, tuple[Any, ...]]] = []
        self._callbacks = callbacks
        self._fields: dict[str, dict[str, FieldSpec]] = {}
        self._classes: set[type[Component]] = set()
        self._has_kit = False
        self._sounds: set[str] = set()
        self._code: dict[type[Named], str] = {}
        for topic in _ENGINE_TOPICS.split():
            native.intern(topic)

    @classmethod
    def standalone(cls, folder: Path) -> Context:
        callbacks = Callbacks()
        return cls(_native.Context(folder, weakref.ref(callbacks)), callbacks, folder)

    def world_at(self, address: int) -> World:
        """The world that a callback is about."""
        world = self.worlds.get(address)
        if world is not None:
            return world
        assert self.game is not None
        return next(
            each for each in (self.game.world, *self.game.worlds) if each._native.address() == address
        )

    # Components

    def fields_of(self, component: str) -> dict[str, FieldSpec]:
        if component not in self._fields:
            kinds = self.native.describe_component(component)
            self._fields[component] = {field: FieldSpec(kind) for field, kind in kinds.items()}
        return self._fields[component]

    def component_name(self, kind: ComponentKind) -> str:
        """Defines a class on its first use."""
        if isinstance(kind, str):
            return kind
        if not (isinstance(kind, type) and issubclass(kind, Component)):
            raise TypeError(f"expected a subclass of tw.Component or a component's name, not {kind!r}")
        if kind not in self._classes and not kind._is_stock:
            self.define_component(kind)
        elif self.game is None and not self._has_kit and issubclass(kind, KitComponent):
            self.add_kit()
        return kind.component_name

    def define_component(self, kind: type[Component]) -> None:
        specs = field_specs(kind)
        fields = {
            field: {"kind": spec.kind, "choices": [choice.name for choice in spec.choices or ()]}
            for field, spec in specs.items()
        }
        defaults = {
            field: value.name if isinstance(value, enum.Enum) else value
            for field, value in default_values(kind).items()
        }
        self.native.define_component(kind.component_name, fields, defaults)
        self._fields[kind.component_name] = specs
        self._classes.add(kind)
        self.history.append(("define_component", (kind,)))
        self._adopt_components()

    def add_kit(self) -> None:
        self.native.add_kit()
        self._has_kit = True
        self.history.append(("add_kit", ()))
        self._adopt_components()

    def _adopt_components(self) -> None:
        if self.game is not None:
            self.game._native.adopt_components()
        for world in list(self.worlds.values()):
            world._native.adopt_components()

    # Code and data by name

    def define(self, definition: Definition) -> None:
        if isinstance(definition, type) and issubclass(definition, Component):
            self.component_name(definition)
        elif isinstance(definition, str):
            raise TypeError(f"expected a class, not {definition!r}")
        else:
            self.code_name(definition)

    def code_name(self, code: str | type[Behaviour] | type[State] | Behaviour | State) -> str:
        """Defines a class on its first use."""
        if isinstance(code, str):
            return code
        kind = code if isinstance(code, type) else type(code)
        if not issubclass(kind, Behaviour | State):
            raise TypeError(f"expected a subclass of tw.Component, tw.Behaviour or tw.State, not {code!r}")
        if kind not in self._code:
            self.define_code(code() if isinstance(code, type) else code)
        elif code is not kind and not any(
            code is given for _, arguments in self.history for given in arguments
        ):
            raise ValueError(
                f"one {kind.__name__} serves every entity, and there is one already; "
                "keep what differs between entities in a component"
            )
        return self._code[kind]

    def define_code(self, code: Behaviour | State) -> None:
        is_behaviour = isinstance(code, Behaviour)
        adapters = {"message": self._call_with_message, "draw": self._call_with_painter}
        hooks = {
            name: functools.partial(adapters.get(name, self._call_with_entity), method)
            for name, method in overridden(code, Behaviour if is_behaviour else State).items()
        }
        (self.native.define_behaviour if is_behaviour else self.native.define_state)(code.name, hooks)
        self._code[type(code)] = code.name
        self.history.append(("define_code", (code,)))

    def define_recipe(self, name: str, spec: Mapping[str, Any]) -> None:
        self.native.define_recipe(name, dict(spec))
        self.history.append(("define_recipe", (name, dict(spec))))

    def define_flag(self, flag_set: str, flag: str) -> None:
        self.native.define_flag(flag_set, flag)
        self.history.append(("define_flag", (flag_set, flag)))

    def define_image(self, name: str, image: Image) -> None:
        frozen = image._frozen()
        self.native.add_image(name, frozen._native)
        self.history.append(("define_image", (name, frozen)))

    def define_sound(self, name: str, sound: Sound) -> None:
        self.native.add_sound(name, sound._native)
        self._sounds.add(name)
        self.history.append(("define_sound", (name, sound)))

    def sound_name(self, sound: PathLike | Sound) -> str:
        """Defines a `Sound` on its first use."""
        if not isinstance(sound, Sound):
            return os.fspath(sound)
        if sound._name not in self._sounds:
            self.define_sound(sound._name, sound)
        return sound._name

    # These turn what the engine passes to a callback into what users' code takes.

    def _call_with_entity(
        self, method: Callable[..., object], address: int, entity: Id, *rest: float
    ) -> None:
        method(self.world_at(address)._entity(entity), *rest)

    def _call_with_message(self, method: Callable[..., object], address: int, *fields: Any) -> object:
        message = Message._from(self.world_at(address), *fields)
        return method(message.target, message)

    def _call_with_painter(
        self, method: Callable[..., object], address: int, entity: Id, painter: _native.Painter
    ) -> None:
        method(self.world_at(address)._entity(entity), Painter(painter, self.native))

    def call_listener(self, listener: Callable[[Message], object], address: int, *fields: Any) -> object:
        return listener(Message._from(self.world_at(address), *fields))
