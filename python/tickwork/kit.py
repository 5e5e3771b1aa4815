"""The kit: controllers, stock behaviours and a path finder.

Every game has these components. A world without a game gains them all at the first use of one of the classes.
"""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Literal

from . import _native
from .components import Component
from .geometry import Vec2, VectorLike, vec2

if TYPE_CHECKING:
    from .entity import Entity
    from .world import World

_MOST_CELLS = 2**24


class KitComponent(Component, stock=True):
    """The base of the kit's components."""


class Avatar(KitComponent, stock=True):
    """Marks a player, and hands that player's input to the entity's controller."""

    number: int = 0
    move_action: str = "move"
    jump_action: str = "jump"


class Platformer(KitComponent, stock=True):
    """Runs, jumps and climbs as `move` and `jump` ask."""

    speed: float = 100
    acceleration: float = 900
    deceleration: float = 1200
    air_control: float = 0.7
    jump_height: float = 52
    jump_cut: float = 0.45
    coyote_time: float = 0.1
    jump_buffer: float = 0.12
    climb_speed: float = 60
    move: VectorLike = (0, 0)
    jump: bool = False


class TopDown(KitComponent, stock=True):
    """Walks as `move` asks, sliding along walls and round corners."""

    speed: float = 80
    acceleration: float = 900
    deceleration: float = 1200
    corner_slip: float = 6
    move: VectorLike = (0, 0)


class Patrol(KitComponent, stock=True):
    """Goes to and fro, turning at whatever is in its way."""

    speed: float = 30
    direction: VectorLike = (1, 0)
    range: float = 0
    turn_at_ledges: bool = True


class Chase(KitComponent, stock=True):
    """Goes after `target`, or the nearest player, once it sees that. With no `sight`, it need not see it."""

    target: Entity | None = None
    speed: float = 50
    sight: float = 96


class FollowPath(KitComponent, stock=True):
    """Follows the map's polyline or polygon whose id is `path`, or else goes by `travel` from its start."""

    path: int = 0
    travel: VectorLike = (0, 0)
    speed: float = 40
    pause: float = 0
    repeat: Literal["ping_pong", "loop", "once"] = "ping_pong"


class Mortal(KitComponent, stock=True):
    """Can be hurt and die. It obeys the messages "damage" and "heal"."""

    points: int = 3
    safe_time: float = 1
    stun_time: float = 0.25
    death_time: float = 0.6
    variable: str = ""
    lives: str = ""
    game_over: str = ""
    effect: str = ""


class Hazard(KitComponent, stock=True):
    """Hurts a `Mortal` that touches it, and throws it back."""

    damage: int = 1
    knockback: float = 140
    victims: Literal["players", "others", "all"] = "players"
    stompable: bool = False
    bounce_height: float = 36


class Pickup(KitComponent, stock=True):
    """A player that touches it takes it, which adds `amount` to `variable`."""

    variable: str = ""
    amount: float = 1
    heal: int = 0
    effect: str = ""


class Checkpoint(KitComponent, stock=True):
    """A player comes back at the one it touched last."""

    respawn_offset: VectorLike = (0, 0)


class Door(KitComponent, stock=True):
    """Opens for a player who has `count` of the variable `needs`, and may lead to another scene."""

    scene: str = ""
    entrance: str = ""
    needs: str = ""
    count: float = 1
    spend: bool = True
    delay: float = 0.4
    fade: float = 0.3


class Expiry(KitComponent, stock=True):
    """Destroys its entity after a time or, with none, when its animation ends."""

    seconds: float = 0


class PathFinder:
    """Finds shortest paths between the cells of a world's map. A search gives up after `max_cells`."""

    __slots__ = ("_native",)

    def __init__(self, max_cells: int = 4096) -> None:
        if not 1 <= operator.index(max_cells) <= _MOST_CELLS:
            raise ValueError(f"'max_cells' must be from 1 to {_MOST_CELLS}, not {max_cells}")
        self._native = _native.PathFinder(max_cells)

    def find(
        self, world: World, start: VectorLike, goal: VectorLike, *, diagonal: bool = True
    ) -> list[Vec2] | None:
        """The centres of the cells on the way, after the one that holds `start`; or `None`."""
        steps = self._native.find(world._native, start, goal, bool(diagonal))
        return None if steps is None else [vec2(step) for step in steps]

    @property
    def gave_up(self) -> bool:
        """Whether the last search ended for want of room, so that there may be a path after all."""
        return self._native.gave_up()
