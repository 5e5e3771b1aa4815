"""Code that state refers to by name, so that it can be saved: behaviours, states and scenes.

Each is a class whose methods are optional; the engine calls those that a subclass overrides. One instance
serves every entity, and its attributes do not rewind: keep data in components and variables.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ._helpers import snake_case
from .geometry import ColorLike, PathLike

if TYPE_CHECKING:
    from .drawing import Painter
    from .entity import Entity
    from .game import Game
    from .messages import Message


class Named:
    """Code whose name is its class's in snake case, unless the class is given a `name`."""

    name: ClassVar[str] = ""

    def __init_subclass__(cls, *, name: str | None = None) -> None:
        super().__init_subclass__()
        cls.name = name or vars(cls).get("name") or snake_case(cls.__name__)


def overridden(code: Named, base: type[Named]) -> dict[str, Callable[..., Any]]:
    """The methods of `base` that `code` replaces."""
    hooks = [name for name, member in vars(base).items() if callable(member) and not name.startswith("_")]
    return {name: getattr(code, name) for name in hooks if getattr(type(code), name) is not vars(base)[name]}


class Behaviour(Named):
    """Drives the entities that name it: `world.spawn(behaviour=Wander)`."""

    def update(self, entity: Entity, seconds: float) -> None:
        """Runs once a tick, with the logic clock's step."""

    def move(self, entity: Entity, seconds: float) -> None:
        """Runs after every update and before physics. The stock controllers leave such an entity alone."""

    def face(self, entity: Entity) -> None:
        """Replaces an actor's facing where it moves."""

    def draw(self, entity: Entity, painter: Painter) -> None:
        """Replaces the drawing of its `Visual`. The painter's origin and axes are the entity's."""

    def message(self, entity: Entity, message: Message) -> bool | None:
        """Receives a message to the entity. Returning `True` consumes it."""
        return None


class State(Named):
    """One state of an entity's own machine: `entity.state = Idle`."""

    def enter(self, entity: Entity) -> None:
        """It has become the top state."""

    def execute(self, entity: Entity) -> None:
        """Runs once a tick while it is on top."""

    def exit(self, entity: Entity) -> None:
        """It is about to be popped or replaced."""

    def suspend(self, entity: Entity) -> None:
        """Another is about to be pushed over it."""

    def resume(self, entity: Entity) -> None:
        """The one over it has been popped."""

    def message(self, entity: Entity, message: Message) -> bool | None:
        """Receives a message to the entity while it is on top. Returning `True` consumes it."""
        return None


class Scene(Named):
    """One screen of a game: a level, a title, a menu. Each time it is entered it gets a new `game.world`."""

    map: PathLike = ""
    """A Tiled map to load."""
    spawn: Sequence[str] = ()
    """Recipes to spawn after the map's objects."""
    overlay: bool = False
    """The scene under it is still drawn, though it does not tick."""
    background: ColorLike | None = None
    """By default the map's colour or else the game's."""
    music: str | None = None
    """Replaces the map's music; empty is silence."""
    world: Mapping[str, Any] | None = None
    """World options that differ from the game's, such as `{"gravity": (0, 980)}`."""

    def enter(self, game: Game) -> None:
        """It has become the top scene."""

    def execute(self, game: Game) -> None:
        """Runs before each tick of its world."""

    def exit(self, game: Game) -> None:
        """It is about to be popped or replaced."""

    def suspend(self, game: Game) -> None:
        """Another is about to be pushed over it."""

    def resume(self, game: Game) -> None:
        """The one over it has been popped."""

    def draw(self, game: Game, painter: Painter) -> None:
        """Draws over its world, in the screen's pixels."""
