"""The GPU backend draws each example as the CPU does. Without a GPU, Mesa's llvmpipe stands in."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tickwork as tw

EXAMPLES = Path(__file__).parents[2] / "examples"
CHANNEL_TOLERANCE = 4
RESAMPLED_SHARE = 0.01
COMMANDS = {
    "platformer": ["tickwork", "run", EXAMPLES / "platformer"],
    "level": ["tickwork", "run", EXAMPLES / "platformer/levels/tower.tmx"],
    "towers": [sys.executable, EXAMPLES / "towers/main.py"],
    "stereo": ["tickwork", "run", EXAMPLES / "stereo"],
    **{name: [name] for name in ("crates", "dungeon", "hello", "scanlines", "synth")},
    **{
        name: [sys.executable, EXAMPLES / f"python/{name}.py"]
        for name in ("bagatelle", "breakout", "bridge", "catapult", "snooker")
    },
}


@pytest.mark.parametrize("example", COMMANDS)
def test_both_backends_draw_the_example_alike(example, tmp_path):
    def picture(renderer):
        path = tmp_path / f"{renderer}.png"
        options = ["--renderer", renderer, "--ticks", "8", "--screenshot", path]
        devices = {"SDL_VIDEO_DRIVER": "offscreen", "SDL_AUDIO_DRIVER": "dummy"}
        done = subprocess.run(
            [*COMMANDS[example], *options], env=os.environ | devices, capture_output=True, text=True
        )
        if "no window" in done.stderr or "OpenGL" in done.stderr:
            pytest.skip(done.stderr)
        assert done.returncode == 0, done.stderr
        return np.asarray(tw.load_image(path).frame(), int)

    cpu, gpu = picture("cpu"), picture("gpu")
    assert len(np.unique(cpu.reshape(-1, 4), axis=0)) > 1
    assert (abs(cpu - gpu).max(axis=2) > CHANNEL_TOLERANCE).mean() <= RESAMPLED_SHARE
