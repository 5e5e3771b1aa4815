"""The command and the package from start to exit, in wall time, against what a person would notice."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import report

RUNS = 7
DEMO = Path(__file__).parents[2] / "examples/platformer"
PLAY = ["tickwork", "run", str(DEMO), "--headless"]
REPLAY = [*PLAY, "--replay", str(DEMO / "demo.replay"), "--ignore-hashes"]
# Each command's words, and its budget in milliseconds.
COMMANDS = {
    "command/version": (["tickwork", "--version"], 20),
    "command/first_frame": ([*PLAY, "--ticks", "1", "--screenshot", "first.png"], 100),
    "command/check": (["tickwork", "check", str(DEMO)], 100),
    "command/render": (["tickwork", "render", str(DEMO / "levels/meadow.tmx"), "-o", "map.png"], 100),
    "command/replay": ([*REPLAY, "--ticks", "3600"], 200),
    "command/record": ([*REPLAY, "--ticks", "3600", "--record", "run.replay"], 400),
    "command/gif": ([*REPLAY, "--ticks", "600", "--gif", "run.gif"], 1000),
    "command/python": ([sys.executable, "-c", "import tickwork; tickwork.Game().frame()"], 250),
}


def measure(row: str) -> None:
    words, budget_ms = COMMANDS[row]
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(RUNS):
            start = time.perf_counter()
            subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            times.append((time.perf_counter() - start) * 1e3)
    report(row, statistics.median(times), "budget", budget_ms, 1)
