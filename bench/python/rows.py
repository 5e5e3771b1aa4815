"""Lists the Python rows, or measures those that it is given. Each `row_NAME.py` here is `python/NAME`."""

import importlib
import os
import sys
from pathlib import Path

import commands
import scaling
from harness import require


def main() -> None:
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy")
    files = sorted(Path(__file__).parent.glob("row_*.py"))
    rows = {file.stem.replace("row_", "python/"): file.stem for file in files}
    rows |= dict.fromkeys(commands.COMMANDS, "commands") | dict.fromkeys(scaling.JOBS, "scaling")
    if len(sys.argv) == 1:
        print(*rows, sep="\n")
    for name in sys.argv[1:]:
        require(name in rows, f"there is no row '{name}'")
        importlib.import_module(rows[name]).measure(name)


if __name__ == "__main__":
    main()
