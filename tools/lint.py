"""Checks format, lint and types: of the files named, or of the whole project."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def passes(*command: str | Path) -> bool:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return [ROOT / name for name in names.split("\0") if (ROOT / name).is_file()]


def sources_of(unit: Path) -> set[Path]:
    """The files that a compiled file stands for: those of its batch, or itself."""
    if unit.parent.name != "Unity":
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.+)"', unit.read_text())}


def check_cpp(build: Path, files: list[Path]) -> bool:
    compiled = [Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())]
    units = sorted({unit for unit in compiled if not sources_of(unit).isdisjoint(files)})
    tidy = [
        "clang-tidy",
        "--quiet",
        f"-p={build}",
        f"--config-file={ROOT}/.clang-tidy",
        "--extra-arg=-Wno-error",
        "--removed-arg=-mmemset-strategy=libcall:-1:noalign",
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tidied = list(pool.map(lambda unit: passes(*tidy, unit), units))
    return passes("clang-format", "--dry-run", "--Werror", *files) and all(tidied)


def check_python(build: Path, files: list[Path]) -> bool:
    style = [passes("ruff", "check", *files), passes("ruff", "format", "--diff", *files)]
    return all([*style, passes("mypy"), check_stubs(build)])


def check_stubs(build: Path) -> bool:
    """The package's Python files carry their own types, so only the native module's stub can drift."""
    built = passes("cmake", "--build", build, "--target", "tickwork_python")
    return built and passes(sys.executable, "tools/write_stub.py", "--check")


def main() -> int:
    build, *named = (Path(argument).resolve() for argument in sys.argv[1:])
    files = named or project_files()
    cpp = [file for file in files if file.suffix in {".cpp", ".hpp"}]
    python = [file for file in files if file.suffix in {".py", ".pyi"}]
    clean = all([not python or check_python(build, python), not cpp or check_cpp(build, cpp)])
    print(f"lint: {len(cpp)} C++ and {len(python)} Python files, {'clean' if clean else 'with findings'}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
