import gc
import math
import pickle
import wave
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import NDArray

import tickwork as tw

RATE = 48000


def frequency_of(samples: NDArray[np.float32]) -> float:
    return float(np.abs(np.fft.rfft(samples[:, 0], RATE)).argmax())


def heard(sound: tw.Sound, frames: int = 9600) -> NDArray[np.float32]:
    mixer = tw.Mixer()
    mixer.play(sound)
    return mixer.render(frames)


def listen(game: tw.Game, frames: int = 4800) -> NDArray[np.float32]:
    game.present_sound()
    return game.mixer.render(frames)


def test_an_unconfigured_sound_is_an_audible_beep() -> None:
    samples = heard(tw.Sound())
    assert samples.shape == (9600, 2)
    assert samples.max() > 0.2
    assert frequency_of(samples) == 440


def test_a_tune_a_file_and_an_array_play_at_their_pitch(tmp_path: Path) -> None:
    assert frequency_of(heard(tw.Sound(notes="a5/1", wave="sine"))) == 880
    tone = 0.5 * np.sin(2 * np.pi * 1000 * np.arange(22050) / 22050)
    tw.save_wav(tmp_path / "tone.wav", tone, 22050)
    with wave.open(str(tmp_path / "tone.wav")) as saved:
        assert (saved.getframerate(), saved.getnchannels(), saved.getnframes()) == (22050, 1, 22050)
    assert frequency_of(heard(tw.Sound(tmp_path / "tone.wav", pitch=1.5))) == 1500
    as_integers = tw.Sound.from_samples((tone * 32768).astype(np.int16), 22050)
    assert as_integers.duration == 1
    assert heard(as_integers).max() == pytest.approx(0.5, abs=0.01)


def test_a_voice_can_be_steered_and_outlives_its_mixer() -> None:
    mixer = tw.Mixer(voices=1)
    voice = mixer.play(tw.Sound.from_samples(np.full(10, 0.5)), loop=True, priority=1)
    assert not mixer.play(tw.Sound()).playing
    voice.set_pan(1)
    voice.set_volume(0.5)
    mixer.set_group_volume("effects", 0.5)
    assert mixer.render(1000)[-1].tolist() == [0, 0.125]
    assert mixer.stats.refused == 1
    del mixer
    gc.collect()
    voice.stop()
    assert repr(voice) == "<Voice, playing>"


def test_mistakes_raise_with_their_cause(tmp_path: Path) -> None:
    with pytest.raises(tw.Error, match="did you mean 'attack'"):
        tw.Sound(atack=1)  # type: ignore[call-arg]
    with pytest.raises(tw.Error, match="'h' at character 3"):
        tw.Sound(notes="c h")
    with pytest.raises(tw.Error, match=r"gone\.ogg"):
        tw.Sound(tmp_path / "gone.ogg")
    with pytest.raises(ValueError, match="shape"):
        tw.Sound.from_samples(np.zeros((2, 100)))
    with pytest.raises(ValueError, match="volume"):
        tw.Mixer().play(tw.Sound(), volume=math.nan)
    world = tw.World()
    with pytest.raises(tw.NotFoundError, match="did you mean 'stock:coin'"):
        world.play("coin")
    with pytest.raises(ValueError, match="finite"):
        world.play("stock:coin", at=(math.inf, 0))
    world.step()


def test_a_game_plays_a_sound_from_its_place_and_a_rollback_does_not_repeat_it() -> None:
    game = tw.Game(rewind=1)

    @game.on_tick
    def ring() -> None:
        if game.ticks == 3:
            game.world.play(tw.Sound(frequency=1000), at=(320, 90))

    game.step(5)
    samples = listen(game)
    assert frequency_of(samples) == 1000
    assert samples[:, 1].max() > 1.5 * samples[:, 0].max()
    game.rollback(5, lambda tick, frame: frame)
    game.present_sound()
    assert game.mixer.stats.started == 1


def test_music_follows_the_game_the_scene_and_the_world() -> None:
    game = tw.Game(music="low")
    for name, frequency in ("low", 200), ("high", 900):
        game.define_sound(name, tw.Sound(wave="sine", frequency=frequency, length=5))

    class Boss(tw.Scene):
        music = "high"

    game.step()
    assert game.world.music is None
    assert frequency_of(listen(game)) == 200
    game.push(Boss)
    game.step()
    assert game.world.music == "high"
    assert frequency_of(listen(game, 2 * RATE)[RATE:]) == 900
    game.world.music = ""
    assert not listen(game, 2 * RATE)[-100:].any()


def test_a_loop_lasts_as_long_as_its_entity() -> None:
    game = tw.Game()
    game.define_sound("hum", tw.Sound.from_samples(np.full(10, 0.25)))
    fridge = game.world.spawn(components=[tw.SoundLoop(sound="hum", positional=False)])
    assert listen(game)[-1, 0] == 0.25
    fridge.destroy()
    assert listen(game)[-1, 0] == 0


def test_sounds_and_a_world_that_has_them_pickle() -> None:
    sounds = [tw.Sound(notes="c e g"), tw.Sound.from_samples(np.linspace(0, 1, 50), loop=True)]
    for sound in sounds:
        assert np.array_equal(heard(pickle.loads(pickle.dumps(sound))), heard(sound))
    world = tw.World()
    world.music = sounds[0]
    copy = pickle.loads(pickle.dumps(world))
    copy.play(copy.music)
    assert copy.hash() == world.hash()
