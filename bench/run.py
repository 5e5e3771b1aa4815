"""Runs the benchmark programs and prints their rows as one table."""

import argparse
import importlib.metadata
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def programs(build: Path) -> list[list[str]]:
    """Each program lists its rows when given no argument, and measures those it is given."""
    compiled = [[str(path)] for path in sorted(build.glob("bin/*_bench"))]
    scripts = [[sys.executable, str(path)] for path in sorted(Path(__file__).parent.glob("*/rows.py"))]
    return compiled + scripts


def output(command: list[str]) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def install_python_peers() -> None:
    requirements = Path(__file__).with_name("requirements.txt")
    if not all(any(importlib.metadata.distributions(name=name)) for name in requirements.read_text().split()):
        command = [sys.executable, "-m", "pip", "install", "--quiet", "-r", str(requirements)]
        subprocess.run(command, check=True, stdout=sys.stderr)


def measure(build: Path, pattern: str) -> Iterator[Row]:
    for program in programs(build):
        for name in output(program):
            if re.search(pattern, name):
                if name.startswith("python/"):
                    install_python_peers()
                # A peer may print a banner of its own.
                yield from (json.loads(line) for line in output([*program, name]) if line.startswith("{"))


def describe(row: Row) -> str:
    unit = row.get("unit", "ms")
    verdict = "" if not row["target"] else "met" if row["ratio"] >= row["target"] else "MISSED"
    return (
        f"{row['name']:<28}{row['ours_ms']:>11.4g} {unit:<3}{row['peer_ms']:>11.4g} {unit:<3}"
        f"{row['ratio']:>8.2f}{row['target'] or '':>8}  {verdict:<8}{row['peer']}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("regex", nargs="?", default="", help="run only the rows whose names match")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the rows to FILE")
    parser.add_argument(
        "--floor", type=float, default=0, help="fail if a ratio is below this part of its target"
    )
    arguments = parser.parse_args()

    print(f"{'row':<28}{'ours':>11}{'peer':>15}{'ratio':>12}{'target':>8}")
    rows = []
    for row in measure(arguments.build, arguments.regex):
        print(describe(row), flush=True)
        rows.append(row)
    if not rows:
        parser.error(f"no row matches '{arguments.regex}'")
    if arguments.json:
        arguments.json.write_text(json.dumps(rows, indent=2) + "\n")
    return int(any(row["ratio"] < row["target"] * arguments.floor for row in rows))


if __name__ == "__main__":
    sys.exit(main())
