"""Sounds, and the mixer that plays them."""

from __future__ import annotations

import functools
import hashlib
import operator
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from .geometry import PathLike


class SoundOptions(TypedDict, total=False):
    """The keywords that every sound takes."""

    volume: float
    pitch: float
    """2 is an octave up."""
    pitch_spread: float
    """Each play is detuned at random by up to this many semitones."""
    group: str
    priority: int
    loop: bool
    loop_start: float
    """In frames of a recording, or quarter notes of a tune."""
    loop_end: float
    stream: Literal["automatic", "always", "never"]


class SoundSpec(SoundOptions, total=False):
    """The keywords of `Sound`, which are the keys of a `NAME.sound.json`. Times are in seconds."""

    notes: str | Sequence[str]
    """Such as "c4/8 e g c5/2"."""
    tracks: Sequence[Mapping[str, Any]]
    """Each has `notes`, and any of the keywords from `wave` on."""
    tempo: float
    wave: Literal["square", "triangle", "saw", "sine", "noise"]
    duty: float
    level: float
    pan: float
    frequency: float
    length: float
    gate: float
    attack: float
    decay: float
    sustain: float
    release: float
    sweep: float
    """Semitones from the note at the end of a glide."""
    sweep_from: float
    sweep_time: float
    sweep_mode: Literal["once", "repeat", "to_and_fro"]
    filter: Literal["none", "low_pass", "high_pass", "band_pass"]
    cutoff: float
    resonance: float
    cutoff_sweep: float


def _frames_of(samples: ArrayLike) -> NDArray[np.float32]:
    """A copy with a row for each frame. Whole numbers are scaled from their type's range."""
    array = np.asarray(samples)
    if array.dtype in (np.int16, np.int32):
        array = array / -float(np.iinfo(array.dtype).min)
    if array.dtype.kind != "f":
        raise TypeError(f"samples must be floats from -1 to 1, int16 or int32, not {array.dtype}")
    if array.ndim != 1 and array.shape[1:] not in ((1,), (2,)):
        raise ValueError(f"samples must have the shape (N,) or (N, 2), not {array.shape}")
    return np.array(array[:, np.newaxis] if array.ndim == 1 else array, dtype=np.float32, order="C")


def _name_for(recipe: object, samples: bytes = b"") -> str:
    """Equal sounds get one name on every machine, so hashes agree and a world keeps just one of them."""
    return f"sound:{hashlib.sha256(repr(recipe).encode() + samples).hexdigest()[:16]}"


class Sound:
    """A WAV, Ogg, FLAC or MP3 file or, without one, a synthesized sound. `Sound()` is a beep.

    Try `Sound("theme.ogg", volume=0.5)`, `Sound(wave="noise", release=0.5)` or `Sound(notes="c4/8 e g")`.
    """

    __slots__ = ("_make", "_name", "_native")

    def __init__(self, file: PathLike | None = None, **spec: Unpack[SoundSpec]) -> None:
        source: dict[str, Any] = {} if file is None else {"file": str(Path(file).absolute())}
        self._native = _native.Sound.from_spec({**source, **spec})
        self._make: Callable[[], Sound] = functools.partial(type(self), **source, **spec)
        self._name = _name_for((str(file), self.duration, spec))

    @classmethod
    def from_samples(
        cls, samples: ArrayLike, sample_rate: int = 48000, **options: Unpack[SoundOptions]
    ) -> Self:
        """A copy of mono or stereo samples, of the shape (N,) or (N, 2)."""
        frames = _frames_of(samples)
        sound = cls.__new__(cls)
        sound._native = _native.Sound.from_samples(frames, sample_rate, dict(options))
        sound._make = functools.partial(cls.from_samples, frames, sample_rate, **options)
        sound._name = _name_for((frames.shape, sample_rate, options), frames.tobytes())
        return sound

    def __reduce__(self) -> tuple[Any, ...]:
        return self._make, (), (None, {"_name": self._name})

    def __repr__(self) -> str:
        return f"<Sound of {self.duration:.3g} s{', streamed' if self.streamed else ''}>"

    @property
    def duration(self) -> float:
        """Seconds from start to end when it is played once."""
        return self._native.duration()

    @property
    def streamed(self) -> bool:
        """Whether it is decoded as it plays."""
        return self._native.streamed()


class Voice:
    """One playing of a sound. Once that has ended, its methods do nothing."""

    __slots__ = ("_id", "_mixer")

    def __init__(self, mixer: _native.Mixer, voice: int) -> None:
        self._mixer = mixer
        self._id = voice

    def __repr__(self) -> str:
        return f"<Voice, {'playing' if self.playing else 'ended'}>"

    @property
    def playing(self) -> bool:
        """False once it has ended, or if every voice was busy with a higher priority."""
        return self._mixer.playing(self._id)

    def stop(self, fade: float = 0) -> None:
        """Fades it out over some seconds."""
        self._mixer.stop(self._id, fade)

    def set_volume(self, volume: float, seconds: float = 0) -> None:
        """Glides to a volume from 0 to 16."""
        self._mixer.set_volume(self._id, volume, seconds)

    def set_pitch(self, pitch: float, seconds: float = 0) -> None:
        """Glides to a pitch, where 2 is an octave up."""
        self._mixer.set_pitch(self._id, pitch, seconds)

    def set_pan(self, pan: float, seconds: float = 0) -> None:
        """Glides to a pan from -1, left, to 1, right."""
        self._mixer.set_pan(self._id, pan, seconds)


class MixerStats(NamedTuple):
    """Counts since a mixer was made."""

    started: int
    stolen: int
    refused: int
    frames: int
    limited_frames: int
    starved_frames: int


class Mixer:
    """Mixes sounds into an array, with no device. A game has one of its own, `Game.mixer`."""

    __slots__ = ("_native",)

    def __init__(self, sample_rate: int = 48000, voices: int = 64) -> None:
        self._native = _native.Mixer(sample_rate, voices)

    @classmethod
    def _of(cls, game: _native.Game) -> Self:
        mixer = cls.__new__(cls)
        mixer._native = _native.Mixer.of_game(game)
        return mixer

    def __repr__(self) -> str:
        return f"<Mixer at {self.sample_rate} Hz with {self.active_voices} playing>"

    def play(
        self,
        sound: Sound,
        *,
        volume: float = 1,
        pitch: float = 1,
        pan: float = 0,
        fade_in: float = 0,
        delay: float = 0,
        loop: bool | None = None,
        priority: int | None = None,
        group: str = "",
    ) -> Voice:
        """Starts a sound at once. In a game's tick use `World.play`, which a rollback does not repeat."""
        if not isinstance(sound, Sound):
            raise TypeError(f"expected a tw.Sound, not {sound!r}")
        voice = self._native.play(sound._native, volume, pitch, pan, fade_in, delay, loop, priority, group)
        return Voice(self._native, voice)

    def stop(self, group: str = "master", fade: float = 0) -> None:
        """Stops every sound, or those of one group."""
        self._native.stop_group(group, fade)

    def group_volume(self, group: str) -> float:
        """The volume last asked for."""
        return self._native.group_volume(group)

    def set_group_volume(self, group: str, volume: float, seconds: float = 0) -> None:
        """Glides "master", "effects", "music" or a group of your own to a volume."""
        self._native.set_group_volume(group, volume, seconds)

    def render(self, frames: int) -> NDArray[np.float32]:
        """The next frames, as an array of the shape (frames, 2) whose values are from -1 to 1."""
        samples = np.empty((operator.index(frames), 2), np.float32)
        # In pieces, so that Ctrl-C and other threads get their turn.
        for start in range(0, len(samples), self.sample_rate):
            self._native.render(samples[start : start + self.sample_rate])
        return samples

    @property
    def sample_rate(self) -> int:
        """Frames a second."""
        return self._native.sample_rate()

    @property
    def active_voices(self) -> int:
        """How many sounds are playing or fading out."""
        return self._native.active_voices()

    @property
    def stats(self) -> MixerStats:
        """Counts since it was made."""
        return MixerStats(*self._native.stats())


def save_wav(path: PathLike, samples: ArrayLike, sample_rate: int = 48000) -> None:
    """Writes mono or stereo samples as a 16-bit WAV file."""
    _native.save_wav(os.fspath(path), _frames_of(samples), sample_rate)
