import importlib.util
import os
import subprocess
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import pytest

import tickwork as tw

Script = Callable[..., subprocess.CompletedProcess[str]]

# Gymnasium is an optional extra, which Debian does not package.
collect_ignore = [] if importlib.util.find_spec("gymnasium") else ["test_gym.py"]


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Keeps saves and crash reports out of the developer's own folders."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def world() -> tw.World:
    return tw.World()


@pytest.fixture
def game() -> tw.Game:
    return tw.Game("Test", size=(64, 48))


@pytest.fixture
def script(tmp_path: Path) -> Script:
    """Runs a program in a process of its own, with no display."""

    def run(source: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        path = tmp_path / "program.py"
        path.write_text(textwrap.dedent(source))
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        command = [sys.executable, path, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120, check=False
        )

    return run
