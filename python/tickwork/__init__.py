"""Tickwork: a deterministic, rewindable 2D game engine.

import tickwork as tw

game = tw.Game("Hello", size=(320, 180))
hero = game.world.spawn(position=(160, 90), shape=tw.Circle(8), color="tomato")

@game.on_tick
def move() -> None:
    hero.velocity = game.input.vector("move") * 90

game.run()
"""

from pathlib import Path as _Path

from . import _native
from ._spawning import SpawnOptions
from .behaviours import Behaviour, Scene, State
from .components import Component, NamedComponent
from .drawing import Painter, Style
from .effects import Depth, Emitter, EmitterSpec, Lens, Wireframe
from .entities import Entities
from .entity import Entity, Footing
from .errors import (
    ArgumentError,
    DataError,
    DeviceError,
    DivergedError,
    Error,
    FileError,
    LimitError,
    NotFoundError,
    StaleEntityError,
    StateError,
)
from .game import Game
from .geometry import Color, ColorLike, Rect, RectLike, Vec2, VectorLike
from .images import Frame, Image, load_image
from .input import Input, InputFrame, Keystroke
from .kit import (
    Avatar,
    Chase,
    Checkpoint,
    Door,
    Expiry,
    FollowPath,
    Hazard,
    Mortal,
    PathFinder,
    Patrol,
    Pickup,
    Platformer,
    TopDown,
)
from .maps import Map, MapLayer, MapObject, load_map
from .messages import Hit, Listener, Message, Payload, Timer, Topic, Tween
from .physics import Filter, QueryHit, Spring
from .settings import FrameStats, RunOptions, Settings, Transition
from .shapes import Box, Circle, KeepInside, Polygon, Polyline, Shape
from .sound import Mixer, MixerStats, Sound, SoundOptions, SoundSpec, Voice, save_wav
from .stock import Actor, Camera, SoundLoop, Visual
from .surfaces import Canvas, Screen
from .timeline import GameSnapshot
from .ui import Button, Dialogue, Icon, Label, Menu, Panel, Rule, TextField
from .variables import Random, Variables, WorldClock
from .world import Snapshot, World

__version__: str = _native.version

DEMO = _Path(__file__).parent / "demo"
"""The folder of the platformer that comes with the package, for `Game.open`."""

__all__ = [
    "DEMO",
    "Actor",
    "ArgumentError",
    "Avatar",
    "Behaviour",
    "Box",
    "Button",
    "Camera",
    "Canvas",
    "Chase",
    "Checkpoint",
    "Circle",
    "Color",
    "ColorLike",
    "Component",
    "DataError",
    "Depth",
    "DeviceError",
    "Dialogue",
    "DivergedError",
    "Door",
    "Emitter",
    "EmitterSpec",
    "Entities",
    "Entity",
    "Error",
    "Expiry",
    "FileError",
    "Filter",
    "FollowPath",
    "Footing",
    "Frame",
    "FrameStats",
    "Game",
    "GameSnapshot",
    "Hazard",
    "Hit",
    "Icon",
    "Image",
    "Input",
    "InputFrame",
    "KeepInside",
    "Keystroke",
    "Label",
    "Lens",
    "LimitError",
    "Listener",
    "Map",
    "MapLayer",
    "MapObject",
    "Menu",
    "Message",
    "Mixer",
    "MixerStats",
    "Mortal",
    "NamedComponent",
    "NotFoundError",
    "Painter",
    "Panel",
    "PathFinder",
    "Patrol",
    "Payload",
    "Pickup",
    "Platformer",
    "Polygon",
    "Polyline",
    "QueryHit",
    "Random",
    "Rect",
    "RectLike",
    "Rule",
    "RunOptions",
    "Scene",
    "Screen",
    "Settings",
    "Shape",
    "Snapshot",
    "Sound",
    "SoundLoop",
    "SoundOptions",
    "SoundSpec",
    "SpawnOptions",
    "Spring",
    "StaleEntityError",
    "State",
    "StateError",
    "Style",
    "TextField",
    "Timer",
    "TopDown",
    "Topic",
    "Transition",
    "Tween",
    "Variables",
    "Vec2",
    "VectorLike",
    "Visual",
    "Voice",
    "Wireframe",
    "World",
    "WorldClock",
    "load_image",
    "load_map",
    "save_wav",
]
