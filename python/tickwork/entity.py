"""One thing in a world."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, NoReturn, Self, TypeVar, Unpack, overload

from ._helpers import Id, hint, require_callable, unsigned
from .behaviours import Behaviour, State
from .components import Component, ComponentKind, NamedComponent, view_class
from .errors import NotFoundError
from .geometry import Color, ColorLike, PathLike, Rect, Vec2, VectorLike, vec2
from .messages import Hit, Listener, Payload, Topic, Tween
from .shapes import Shape, shape_from, spec_of

if TYPE_CHECKING:
    from .world import World

AnyComponent = TypeVar("AnyComponent", bound=Component)
Read = TypeVar("Read")
Written = TypeVar("Written")

Ease = Literal["linear", "in", "out", "in_out", "sine", "back", "elastic", "bounce"]

SHORTHANDS: dict[str, tuple[str, str]] = {
    "position": ("transform", "position"),
    "velocity": ("body", "velocity"),
    "sprite": ("visual", "sprite"),
}
"""The component and the field behind each attribute of an entity that is one."""


class _Field(Generic[Read, Written]):
    """An attribute that is a field of a component. Without the component it reads as the default."""

    def __init__(self, component: str, doc: str) -> None:
        self._component = component
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        SHORTHANDS[name] = (self._component, name)

    @overload
    def __get__(self, entity: None, owner: type) -> Self: ...
    @overload
    def __get__(self, entity: Entity, owner: type) -> Read: ...
    def __get__(self, entity: Entity | None, owner: type) -> Any:
        return self if entity is None else entity._read(self._component, self._name)

    def __set__(self, entity: Entity, value: Written) -> None:
        entity._write(self._component, self._name, value)


_Number = _Field[float, float]
_Switch = _Field[bool, bool]
_Vector = _Field[Vec2, VectorLike]
_Flags = _Field[frozenset[str], str | Iterable[str]]


class Footing(NamedTuple):
    """What a body touched during the last tick. Up is against gravity, or up the screen without it."""

    grounded: bool
    ceiling: bool
    wall_left: bool
    wall_right: bool
    on_one_way: bool
    ground_normal: Vec2
    ground: Entity | None
    """`None` on a map, or in the air."""


class Entity:
    """A handle to one thing in a world. `World.spawn` makes them, and they can be hashed and compared.

    Once the thing is gone, everything but `alive` and `destroy` raises `StaleEntityError`. Restoring a
    snapshot from when it lived brings it back.
    """

    __slots__ = ("__weakref__", "_id", "_world")
    _id: Id
    _world: World

    def __init__(self) -> None:
        raise TypeError("an entity is made by `world.spawn(...)`")

    @property
    def world(self) -> World:
        """The world that it is in."""
        return self._world

    @property
    def alive(self) -> bool:
        """False once it is destroyed, or a snapshot from before its birth is restored."""
        return self._world._native.alive(self._id)

    def destroy(self) -> None:
        """Removes it and its descendants at once. It does nothing to an entity that is gone."""
        self._world._native.destroy(self._id)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entity):
            return NotImplemented
        return self._id == other._id and self._world is other._world

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        generation, index = divmod(self._id[0], 2**32)
        if not self.alive:
            return f"<Entity {index}.{generation}, gone>"
        name = f" {self.name!r}" if self.name else ""
        return f"<Entity {index}.{generation}{name} at ({self.x:g}, {self.y:g})>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._world, self._id)

    def describe(self) -> str:
        """Its components, as lines of text."""
        return self._world._native.describe_entity(self._id)

    if not TYPE_CHECKING:  # So that type checkers still find a misspelt attribute.

        def __setattr__(self, name, value):
            if not hasattr(Entity, name):
                _refuse_attribute(name)
            object.__setattr__(self, name, value)

    # Place

    @property
    def position(self) -> Vec2:
        """Where it is, relative to its parent. Setting this teleports it."""
        return vec2(self._world._native.position(self._id))

    @position.setter
    def position(self, position: VectorLike) -> None:
        self._world._native.set_position(self._id, position)

    @property
    def x(self) -> float:
        """The first part of its position."""
        return self._world._native.position(self._id)[0]

    @x.setter
    def x(self, x: float) -> None:
        self.position = (x, self.y)

    @property
    def y(self) -> float:
        """The second part of its position."""
        return self._world._native.position(self._id)[1]

    @y.setter
    def y(self, y: float) -> None:
        self.position = (self.x, y)

    angle = _Number("transform", "Radians clockwise, relative to its parent.")
    scale = _Vector("transform", "Of what is drawn and of where its children are, but not of its shape.")

    def move_to(self, position: VectorLike, angle: float | None = None) -> None:
        """Like setting `position` and `angle`, but drawn as a smooth move from where it was."""
        self._world._native.move_to(self._id, position, self.angle if angle is None else angle)

    def to_world(self, point: VectorLike = (0, 0)) -> Vec2:
        """Where a point of its own coordinates is in the world's."""
        return vec2(self._world._native.to_world(self._id, point))

    @property
    def parent(self) -> Entity | None:
        """What it moves with, and is destroyed with."""
        return self._world._from_handle(self._world._native.parent(self._id))

    @parent.setter
    def parent(self, parent: Entity | None) -> None:
        self._world._native.set_parent(self._id, self._world._id_of(parent))

    @property
    def children(self) -> tuple[Entity, ...]:
        """Those whose parent it is, oldest first."""
        native = self._world._native
        handles = map(unsigned, native.children(self._id))
        return tuple(self._world._entity((handle, native.serial(handle))) for handle in handles)

    # Body. Setting any of these gives it a body if it has none.

    @property
    def velocity(self) -> Vec2:
        """Pixels a second."""
        return vec2(self._world._native.velocity(self._id))

    @velocity.setter
    def velocity(self, velocity: VectorLike) -> None:
        self._world._native.set_velocity(self._id, velocity)

    @property
    def shape(self) -> Shape | None:
        """What collides. It is drawn too, if the entity has a colour."""
        return shape_from(self._world._native.shape(self._id))

    @shape.setter
    def shape(self, shape: Shape | None) -> None:
        self._world._native.set_shape(self._id, {"shape": spec_of(shape)})

    spin = _Number("body", "Radians a second, clockwise.")
    fixed = _Switch("body", "It never moves.")
    kinematic = _Switch("body", "It moves by its velocity alone, pushing and carrying others.")
    sensor = _Switch("body", "It reports overlaps and blocks nothing.")
    one_way = _Switch("body", "It blocks only what comes from above.")
    drop_through = _Switch("body", "It falls through one-way surfaces.")
    upright = _Switch("body", "Contacts never turn it.")
    mass = _Number("body", "Above zero.")
    elasticity = _Number("body", "From 0 to 1. A pair bounces with the larger.")
    friction = _Number("body", "A pair rubs with the geometric mean.")
    gravity_scale = _Number("body", "How much of the world's gravity pulls it.")
    acceleration = _Vector("body", "Added to gravity.")
    layers = _Flags("body", "The collision layers that it is on.")
    mask = _Flags("body", "The collision layers that it meets.")
    drag = _Number("body", "Its speed decays as exp(-drag * seconds).")
    terminal_velocity = _Number("body", "The greatest speed that gravity gives; zero for no limit.")
    thrust = _Vector("body", "The wanted velocity, as a part of `top_speed`.")
    top_speed = _Number("body", "Zero turns thrust off.")
    thrust_acceleration = _Number("body", "How fast thrust gains speed; zero for at once.")
    thrust_deceleration = _Number("body", "How fast thrust loses speed; zero for at once.")
    max_slope = _Number("body", "Above zero, it walks on ground up to this many radians steep.")

    @property
    def bounds(self) -> Rect:
        """The upright rectangle around its shape, in the world."""
        return Rect(*self._world._native.bounds(self._id))

    @property
    def center_of_mass(self) -> Vec2:
        """What it turns about, in the world."""
        return vec2(self._world._native.center_of_mass(self._id))

    @property
    def asleep(self) -> bool:
        """It has come to rest, and costs nothing until it is disturbed."""
        return self._world._native.asleep(self._id)

    @property
    def footing(self) -> Footing:
        """What it touched during the last tick."""
        *touches, normal, ground = self._world._native.footing(self._id)
        return Footing._make((*touches, vec2(normal), self._world._from_handle(ground)))

    def apply_impulse(self, impulse: VectorLike, point: VectorLike | None = None) -> None:
        """Changes its momentum at once. Given a `point` in the world, it turns it too."""
        self._world._native.apply_impulse(
            self._id, impulse, point is not None, (0, 0) if point is None else point
        )

    def apply_force(self, force: VectorLike) -> None:
        """Pushes it until the end of this tick or, between ticks, of the next."""
        self._world._native.apply_force(self._id, force)

    # Looks. Setting any of these makes it drawn.

    @property
    def sprite(self) -> str:
        """An image's path, a sprite's name or `SPRITE:ANIMATION`. A new one plays from its first frame."""
        return str(self._read("visual", "sprite"))

    @sprite.setter
    def sprite(self, sprite: PathLike) -> None:
        if os.fspath(sprite) != self.sprite:
            self._world._native.write_component(
                self._id, "visual", {"sprite": sprite, "time": 0, "ended": False}
            )

    color = _Field[Color, ColorLike]("visual", "Tints its sprite, or fills its shape.")
    opacity = _Number("visual", "From 0 to 1.")
    layer = _Field[int, int]("visual", "Higher layers are drawn later.")
    visible = _Switch("visual", "Whether it is drawn.")
    flip_x = _Switch("visual", "Mirrors it left to right.")
    flip_y = _Switch("visual", "Mirrors it top to bottom.")
    y_sort = _Switch("visual", "Within its layer, it is drawn over what is higher up the screen.")
    character = _Field[str, str]("actor", "Picks its sprite from its flags.")

    # What it is and does

    name = _Field[str, str]("named", "What `World.named` finds it by.")
    flags = _Flags("status", 'What it is doing: `hero.flags |= {"hurt"}`.')

    @property
    def recipe(self) -> str:
        """The recipe that it was spawned from, if any."""
        return str(self._read("origin", "recipe"))

    @property
    def behaviour(self) -> str:
        """The name of the `Behaviour` that drives it. Setting another keeps all its data."""
        return str(self._read("behaviour", "name"))

    @behaviour.setter
    def behaviour(self, behaviour: str | type[Behaviour] | Behaviour | None) -> None:
        self._write("behaviour", "name", self._world._context.code_name(behaviour or ""))

    @property
    def state(self) -> str:
        """The name of its top `State`. A change of state takes effect at the end of the tick."""
        return str(self._read("machine", "state"))

    @state.setter
    def state(self, state: str | type[State]) -> None:
        if "machine" in self:
            self._change_state("swap", state)
        else:
            self._write("machine", "state", self._world._context.code_name(state))

    def push_state(self, state: str | type[State]) -> None:
        """Suspends its state and enters another."""
        self._change_state("push", state)

    def pop_state(self) -> None:
        """Leaves its state and resumes the one under that."""
        self._change_state("pop", "")

    def _change_state(self, change: str, state: str | type[State]) -> None:
        request = {"change": change, "next": self._world._context.code_name(state)}
        self._world._native.write_component(self._id, "machine", request)

    # Components

    def add(self, component: AnyComponent) -> AnyComponent:
        """Gives it a copy of the component, and returns a view of that."""
        name, values = self._world._component_values(component)
        self._world._native.write_component(self._id, name, values)
        return type(component)._view(self)

    @overload
    def get(self, kind: type[AnyComponent]) -> AnyComponent | None: ...
    @overload
    def get(self, kind: str) -> NamedComponent | None: ...
    def get(self, kind: ComponentKind) -> Component | None:
        """A view of its component, or `None` if it has none."""
        if kind not in self:
            return None
        return (view_class(kind) if isinstance(kind, str) else kind)._view(self)

    def remove(self, kind: ComponentKind) -> bool:
        """Takes a component away. False if it had none."""
        return self._world._native.remove(self._id, self._world._context.component_name(kind))

    def __contains__(self, kind: ComponentKind) -> bool:
        return self._world._native.has(self._id, self._world._context.component_name(kind))

    @overload
    def __getitem__(self, kind: type[AnyComponent]) -> AnyComponent: ...
    @overload
    def __getitem__(self, kind: str) -> NamedComponent: ...
    def __getitem__(self, kind: ComponentKind) -> Component:
        view = self.get(kind)
        if view is None:
            raise NotFoundError(f"{self} has no '{self._world._context.component_name(kind)}' component")
        return view

    def __setitem__(self, name: str, fields: dict[str, Any]) -> None:
        """Sets some fields of a component by name, adding it if need be: `hero["visual"] = {"layer": 2}`."""
        if not isinstance(name, str) or not isinstance(fields, dict):
            raise TypeError(
                "this takes a component's name and a dict; for a Component, use `entity.add(...)`"
            )
        self._world._native.write_component(self._id, name, self._world._stored_fields(name, fields))

    __iter__ = None

    def _read(self, component: str, field: str, required: bool = False) -> Any:
        world = self._world
        return world._loaded(component, field, world._native.read(self._id, component, field, required))

    def _write(self, component: str, field: str, value: object, required: bool = False) -> None:
        world = self._world
        if required and not world._native.has(self._id, component):
            raise NotFoundError(f"the entity has no '{component}' component")
        world._native.write(self._id, component, field, (world._stored(component, field, value),))

    # Messages and time

    def on_collision(self, listener: Callable[[Hit], object], *, other: Entity | None = None) -> Listener:
        """Calls `listener` once for each impact, or each with `other`, and not during rest.

        It works as a decorator too.
        """
        return self._on_hit("collision", listener, other)

    def on_contact_begin(self, listener: Callable[[Hit], object]) -> Listener:
        """Calls `listener` when it starts to touch something, or a sensor starts to overlap."""
        return self._on_hit("contact_begin", listener)

    def on_contact_stay(self, listener: Callable[[Hit], object]) -> Listener:
        """Calls `listener` on each tick that a contact lasts."""
        return self._on_hit("contact_stay", listener)

    def on_contact_end(self, listener: Callable[[Hit], object]) -> Listener:
        """Calls `listener` when a contact ends."""
        return self._on_hit("contact_end", listener)

    def _on_hit(self, topic: str, listener: Callable[[Hit], object], other: Entity | None = None) -> Listener:
        require_callable(listener, "hit")
        world = self._world
        callback = functools.partial(self._report_hit, listener)
        return Listener(world, world._native.listen(topic, callback, self._id, world._id_of(other)))

    def _report_hit(self, listener: Callable[[Hit], object], *message: Any) -> None:
        _, _, _, other, impulse, point, normal, _, time = message
        listener(Hit(time, self._world._entity_or_none(other), vec2(point), vec2(normal), impulse, self))

    def send(self, topic: Topic, **payload: Unpack[Payload]) -> bool:
        """Delivers a message to it at once. True if that was consumed."""
        return self._world.send(topic, self, **payload)

    def tween(
        self,
        field: str,
        to: float | VectorLike | ColorLike,
        duration: float = 1,
        *,
        ease: Ease = "in_out",
        repeat: Literal["once", "loop", "ping_pong"] = "once",
        done: str = "",
    ) -> Tween:
        """Moves a field such as "position", "color" or "health.points" to another value, over seconds.

        When it ends, a message on the topic `done`, if there is one, is sent to the entity.
        """
        native = self._world._native
        return Tween(self._world, native.tween(self._id, *locate(field), to, duration, ease, repeat, done))


def locate(field: str) -> tuple[str, str]:
    """The component and field that "position" or "health.points" stands for."""
    if field in SHORTHANDS:
        return SHORTHANDS[field]
    component, dot, name = field.rpartition(".")
    if not dot:
        raise NotFoundError(
            f"'{field}' is no field of an entity, nor COMPONENT.FIELD{hint(field, SHORTHANDS)}"
        )
    return component, name


def _refuse_attribute(name: str) -> NoReturn:
    fix = (
        f"Keep data where it rewinds: in a component (`class Stats(tw.Component): {name}: int = 0`, "
        f"`entity.add(Stats())`, `entity[Stats].{name} = ...`) or a variable (`world.variables.{name} = ...`)"
    )
    nearest = hint(name, dir(Entity)) or "."
    raise AttributeError(f"an entity has no attribute '{name}'{nearest} {fix}")


def _unpickle(world: World, entity: Id) -> Entity:
    return world._entity(entity)
