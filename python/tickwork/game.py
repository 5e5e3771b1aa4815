"""A game: a stack of scenes, with input, a loop and a past."""

from __future__ import annotations

import functools
import operator
import os
import sys
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, Unpack, overload

from . import _command_line, _native
from ._context import Callbacks, Context
from ._definitions import Definitions
from ._helpers import Function, Id, accepts, hint, require_callable, signed, topic_name
from ._presentation import Presentation
from .behaviours import Scene, overridden
from .drawing import Painter
from .entity import Entity
from .errors import Error, StateError
from .geometry import ColorLike, PathLike, Vec2, vec2
from .images import Frame, new_frame
from .input import Input
from .messages import Topic
from .settings import FrameStats, RunOptions, Settings, Transition
from .sound import Mixer
from .stock import Camera
from .timeline import Timeline
from .variables import Variables
from .world import World

AnyScene = TypeVar("AnyScene", bound=type[Scene] | Scene)
Stage = Literal["world", "screen", "overlay"]

_WORLD_OPTIONS = ("physics", "gravity", "tick_rate", "max_entities", "seed", "map", "partitioner", "limits")
_MOST_TICKS = 2**31 - 1


class Game(Timeline, Presentation, Definitions):
    """A game, which needs no files. `Game.open` loads one that has them.

    Args:
        title: Names the window, and the folder of the game's saves.
        folder: Where files are named from; the working directory by default.
        settings: See `Settings`.
    """

    __slots__ = ("__weakref__", "_context", "_input", "_painter", "_scenes", "_size", "_top", "_variables")

    def __init__(
        self, title: str = "Tickwork", *, folder: PathLike = ".", **settings: Unpack[Settings]
    ) -> None:
        self._make("", Path(folder).absolute(), {"title": title, **settings})

    @classmethod
    def open(cls, path: PathLike, **settings: Unpack[Settings]) -> Self:
        """The game in a folder that has a `game.json`, with any settings replaced; or one map to fly over."""
        game = cls.__new__(cls)
        game._make(os.fspath(path) or ".", Path(), dict(settings))
        return game

    def _make(self, source: str, folder: Path, settings: dict[str, Any]) -> None:
        if unknown := sorted(settings.keys() - Settings.__annotations__.keys() - {"title"}):
            raise TypeError(
                f"a game has no setting '{unknown[0]}'{hint(unknown[0], Settings.__annotations__)}"
            )
        if "seed" in settings:
            settings["seed"] = signed(settings["seed"])
        if world := {key: settings.pop(key) for key in _WORLD_OPTIONS if key in settings}:
            settings["world"] = world
        data_folder = os.fspath(settings.pop("data_folder", ""))
        callbacks = Callbacks()
        self._native = _native.Game(source, folder, data_folder, settings, weakref.ref(callbacks))
        facts = self._native.settings()
        self._size: tuple[int, int] = tuple(facts["size"])
        self._context = Context(self._native.context(), callbacks, Path(facts["folder"]))
        self._context.game = self
        self._input = Input(self._native)
        self._variables = Variables(self._native.variables(), lambda: self.world)
        self._painter: Painter | None = None
        self._scenes: dict[type[Scene], str] = {}
        self._top: World | None = None

    def __repr__(self) -> str:
        scene = f" in {self.scene!r}" if self.scene else ""
        return f"<Game {self.title!r} at tick {self.ticks}{scene}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a game cannot be pickled; use `game.save_bytes()`, or pickle a `tickwork.gym.Env`")

    @property
    def title(self) -> str:
        """Names the window, and the folder of the game's saves."""
        return str(self._native.settings()["title"])

    @property
    def size(self) -> tuple[int, int]:
        """The screen's width and height in logical pixels."""
        return self._size

    @property
    def tick_rate(self) -> float:
        """Ticks a second."""
        return float(self._native.settings()["tick_rate"])

    @property
    def world(self) -> World:
        """The top scene's world. It changes with the scene."""
        world = self._context.worlds.get(self._native.world_address())
        if world is None:
            # Holding it saves wrapping it again for each callback.
            world = self._top = self._world_below(0)
        return world

    @property
    def worlds(self) -> list[World]:
        """The world of each scene on the stack, from the top down."""
        return [self._world_below(below) for below in range(self._native.depth())]

    def _world_below(self, below: int) -> World:
        native = self._native.world(below)
        return self._context.worlds.get(native.address()) or World._wrap(self._context, native)

    @property
    def variables(self) -> Variables:
        """Named values that carry from scene to scene, and rewind and save with the game."""
        return self._variables

    @property
    def input(self) -> Input:
        """This tick's input."""
        return self._input

    @property
    def pointer(self) -> Vec2:
        """The point of the world under the mouse."""
        return vec2(self._native.screen_to_world(self._native.pointer()))

    def follow(self, target: Entity, **camera: Any) -> Camera:
        """Adds a camera that follows an entity, with any other fields of `Camera`, and gives a view of it."""
        return self.world.spawn(components=[Camera(target=target, **camera)])[Camera]

    def shake(self, pixels: float, seconds: float = 0.3) -> None:
        """Shakes every camera of the top world."""
        self.world.send("shake", value=pixels, point=(seconds, 0))

    @property
    def mixer(self) -> Mixer:
        """For volumes, and for a test to pull samples from. It is outside the simulation."""
        return Mixer._of(self._native)

    def present_sound(self) -> None:
        """Hands the mixer what the ticks since the last call played. `run` does this once a frame."""
        _native.present_sound(self._native)

    # Hooks. They are code, not state: they never rewind and do not prevent saving.

    def on_start(self, hook: Function) -> Function:
        """Decorates a function to run once, when the game's files have been read."""
        return self._add_hook("start", 0, hook)

    def on_tick(self, hook: Function) -> Function:
        """Decorates a function to run in every tick, after the behaviours and before physics."""
        return self._add_hook("tick", 0, hook)

    def on_frame(self, hook: Function) -> Function:
        """Decorates a function to run before every frame, even while paused. Replays leave it out."""
        return self._add_hook("frame", 0, hook)

    def on_interval(self, seconds: float) -> Callable[[Function], Function]:
        """The same, but only once in every `seconds` of real time."""
        return functools.partial(self._add_hook, "interval", seconds)

    def _add_hook(self, moment: str, seconds: float, hook: Function) -> Function:
        require_callable(hook)
        self._native.add_hook(moment, hook, seconds)
        return hook

    def on_message(self, topic: Topic) -> Callable[[Function], Function]:
        """Decorates a function of a `Message` to hear a topic in every scene's world."""

        def add(listener: Function) -> Function:
            require_callable(listener, "message")
            self._context.native.define_receiver(
                topic_name(topic), functools.partial(self._context.call_listener, listener)
            )
            return listener

        return add

    @overload
    def on_draw(self, hook: Function) -> Function: ...
    @overload
    def on_draw(self, *, stage: Stage) -> Callable[[Function], Function]: ...
    def on_draw(self, hook: Callable[..., object] | None = None, *, stage: Stage = "screen") -> object:
        """Decorates a function of a `Painter` to draw over every frame. It should not change the game.

        On the "screen" stage it draws in the screen's pixels; on "world", in the world's, through each
        camera; on "overlay", over fades too. A function that takes nothing can use `game.painter`.
        """
        if hook is None:
            return functools.partial(self.on_draw, stage=stage)
        if callable(hook) and not accepts(hook, 1) and accepts(hook, 0):
            self._native.add_painter(functools.partial(self._paint, lambda _: hook()), stage)
        else:
            require_callable(hook, "painter")
            self._native.add_painter(functools.partial(self._paint, hook), stage)
        return hook

    @property
    def painter(self) -> Painter:
        """What draws on the frame, inside an `on_draw` hook."""
        if self._painter is None:
            raise StateError("draw inside a function that is decorated with `@game.on_draw`")
        return self._painter

    def _paint(
        self, hook: Callable[[Painter], object], address: int, entity: Id, native: _native.Painter
    ) -> None:
        painter = self._painter = Painter(native, self._context.native)
        try:
            hook(painter)
        finally:
            self._painter = None

    # Scenes. A change takes effect after this tick or, outside one, before the next. While one is waiting,
    # others are ignored and give False.

    def add_scene(self, scene: AnyScene) -> AnyScene:
        """Makes a `Scene` known by its name. It works as a class decorator."""
        code = scene() if isinstance(scene, type) else scene
        if not isinstance(code, Scene):
            raise TypeError(f"expected a subclass of tw.Scene, not {scene!r}")
        parts: dict[str, Any] = {
            name: functools.partial(hook, self) for name, hook in overridden(code, Scene).items()
        }
        if "draw" in parts:
            parts["draw"] = functools.partial(self._paint, parts["draw"])
        if code.background is not None:
            parts["background"] = code.background
        if code.music is not None:
            parts["music"] = os.fspath(code.music)
        if code.world is not None:
            parts["world"] = dict(code.world)
        self._native.add_scene(code.name, os.fspath(code.map), code.spawn, code.overlay, parts)
        self._scenes[type(code)] = code.name
        return scene

    def go_to(
        self, scene: PathLike | type[Scene], *, whole_stack: bool = False, **how: Unpack[Transition]
    ) -> bool:
        """Replaces the top scene, or the whole stack, with a scene or a map."""
        return self._change_scene("go_to", scene, whole_stack, **how)

    def push(self, scene: PathLike | type[Scene], **how: Unpack[Transition]) -> bool:
        """Suspends the top scene and enters another."""
        return self._change_scene("push", scene, False, **how)

    def pop(self, **how: Unpack[Transition]) -> bool:
        """Leaves the top scene. Popping the only one quits."""
        return self._change_scene("pop", "", False, **how)

    def restart(self, **how: Unpack[Transition]) -> bool:
        """Enters the top scene afresh."""
        return self._change_scene("restart", "", False, **how)

    def _change_scene(
        self,
        change: str,
        scene: PathLike | type[Scene],
        whole_stack: bool,
        /,
        fade: float = 0,
        color: ColorLike = "black",
        entrance: str = "",
    ) -> bool:
        if isinstance(scene, type) and scene not in self._scenes:
            self.add_scene(scene)
        name = self._scenes[scene] if isinstance(scene, type) else os.fspath(scene)
        return self._native.change_scene(change, name, fade, color, entrance, whole_stack)

    @property
    def scene(self) -> str:
        """The name of the top scene; empty for the world that the game was made with."""
        return self._native.scene(0)

    @property
    def entrance(self) -> str:
        """What the transition to the top scene named."""
        return self._native.entrance()

    # Running

    def run(
        self,
        ticks: int | None = None,
        *,
        arguments: Sequence[str] | None = None,
        **options: Unpack[RunOptions],
    ) -> None:
        """Plays the game in a window, or without one where there is none, until it quits or `ticks` have run.

        A script's command line takes the options of `tickwork run`, which override those given here; the
        run then ends by printing `ticks=N hash=HEX`. Pass `arguments` to read other words, or `[]` for none.
        """
        if unknown := sorted(options.keys() - RunOptions.__annotations__.keys()):
            raise TypeError(
                f"run has no keyword '{unknown[0]}'{hint(unknown[0], RunOptions.__annotations__)}"
            )
        defaults = {**options, "ticks": None if ticks is None else min(operator.index(ticks), sys.maxsize)}
        has_options = bool(options) or ticks is not None
        is_command = arguments is None and _command_line.meant_for_game(
            sys._getframe(1).f_globals, has_options
        )
        words = sys.argv[1:] if is_command else list(arguments or ())
        try:
            summary = self._native.run([Path(sys.argv[0]).name, *words], defaults)
        except Error as error:
            # An exception with frames below this one is a callback's, and keeps its traceback.
            if (
                is_command
                and words
                and error.__traceback__ is not None
                and error.__traceback__.tb_next is None
            ):
                raise SystemExit(str(error)) from None
            raise
        if is_command or words:
            print(summary, flush=True)

    def start(self) -> None:
        """Reads the game's files and enters its first scene. The first tick does this if need be."""
        self._native.start()

    def step(self, ticks: int = 1, *, frame: bytes | None = None) -> None:
        """Runs ticks with no window or clock, until one raises or quits; or one on a given `InputFrame`."""
        if frame is None:
            self._native.step(operator.index(ticks))
        elif ticks == 1:
            self._native.step_frame(bytes(frame))
        else:
            raise ValueError("a frame is the input of one tick")

    def advance(self, seconds: float) -> int:
        """For a loop of your own: runs the ticks that fall in this much real time, and says how many."""
        return self._native.advance(seconds, _MOST_TICKS)

    def frame(self) -> Frame:
        """The game's picture, drawn on the CPU."""
        frame = new_frame(self._size)
        self._native.draw(frame)
        return frame

    def quit(self) -> None:
        """Makes `run` or `step` return after this tick. Any thread may call it."""
        self._native.quit()

    @property
    def quitting(self) -> bool:
        """Whether the last `run` or `step` was ended by `quit`."""
        return self._native.quitting()

    @property
    def ticks(self) -> int:
        """Ticks since the start."""
        return self._native.ticks()

    @property
    def paused(self) -> bool:
        """While this is set the loop runs no ticks; `step` still does."""
        return self._native.paused()

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._native.set_paused(bool(paused))

    @property
    def frame_stats(self) -> FrameStats:
        """How fast the loop is running."""
        return FrameStats(*self._native.frame_stats())
