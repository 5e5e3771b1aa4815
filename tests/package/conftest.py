import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ.get("TICKWORK_BUILD", SOURCE / "build/release"))
COMPILER = os.environ.get("CXX", "c++")
WINS = ("--headless", "--replay", "win.replay", "--expect", "scene=won", "--expect", "coins=5")


def attempt(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, check=False, **options)


def run(*words, **options):
    """What a program printed. It must succeed."""
    done = attempt(*words, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation that has been moved since."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="session")
def libraries(prefix):
    return next(prefix.glob("lib*/**/libtickwork.so")).parent


@pytest.fixture(scope="session")
def cpp_game(prefix, tmp_path_factory):
    """A new C++ game, built by the command that `tickwork new` printed."""
    folder = tmp_path_factory.mktemp("games") / "my C++ game"
    command = run(prefix / "bin/tickwork", "new", folder, "--lang", "cpp").splitlines()[-1]
    assert "ticks=3 " in run(
        "/bin/sh", "-c", command + " --headless --ticks 3", env={"PATH": "/usr/bin:/bin"}
    )
    return folder
