"""Lists the interpreter and the packages that a script needs, for `tickwork pack` to copy.

It takes the game's folder and perhaps a script, which it runs with `--check` to see what that imports.
For each file it prints three lines: "binary", "licensed" or "plain"; its path; and its place in the pack.
"""

import contextlib
import importlib.metadata
import os
import runpy
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

Entry = tuple[str, Path, Path]

_PACKAGE = Path(__file__).parent
_LIBRARY = Path("python", sys.platlibdir, f"python{sysconfig.get_python_version()}")
_SITE = Path("python/packages")
_UNNEEDED_MODULES = {
    "dist-packages",
    "ensurepip",
    "idlelib",
    "site-packages",
    "test",
    "turtledemo",
}


# These bring large libraries with them, so they go along only if they are imported.
_COSTLY_MODULES = {"_curses", "_curses_panel", "_dbm", "_gdbm", "_sqlite3", "_tkinter", "nis", "readline"}


def _is_needed(path: Path) -> bool:
    module = path.name.partition(".")[0]
    if module in _COSTLY_MODULES and path.suffix == ".so":
        return module in sys.modules
    return not path.name.startswith(("__pycache__", "config-3"))


def _files(source: Path, target: Path, without: set[str]) -> Iterator[Entry]:
    if source.is_file():
        yield "binary" if ".so" in source.suffixes else "plain", source, target
    elif source.is_dir():
        for path in sorted(source.iterdir()):
            if path.name not in without and _is_needed(path):
                yield from _files(path, target / path.name, without & {"tests"})


def _run(script: Path) -> None:
    sys.argv = [str(script), "--check"]
    sys.path[0] = str(script.parent)
    with contextlib.redirect_stdout(sys.stderr):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise


def _interpreter() -> Iterator[Entry]:
    program = Path(sys.executable).resolve()
    library = Path(sysconfig.get_path("stdlib"))
    yield "binary", program, Path("python/bin/python")
    if (library / "LICENSE.txt").exists():
        yield "plain", library / "LICENSE.txt", Path("licences/python/LICENSE.txt")
    else:
        yield "licensed", program, Path("python/bin/python")
    yield from _files(library, _LIBRARY, _UNNEEDED_MODULES)


def _package(name: str, origin: Path, distributions: list[str]) -> Iterator[Entry]:
    """A top-level module or package, the rest of its distributions, and what they say of their licences."""
    top = origin.parent if origin.stem == "__init__" else origin
    recorded = [
        each for each in map(importlib.metadata.distribution, distributions) if each.read_text("RECORD")
    ]
    if not recorded:
        yield "licensed", origin, _SITE / origin.relative_to(top.parent)
    yield from _files(top, _SITE / top.name, {"tests"})
    for distribution in recorded:
        for part in sorted(
            {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__", name}
        ):
            source = Path(str(distribution.locate_file(part)))
            yield from _files(source, _SITE / part, {"tests", "direct_url.json"})
            if source.suffix == ".dist-info":
                yield from _files(source, Path("licences", distribution.name), {"RECORD", "direct_url.json"})


def _packages(game: Path, imported: set[str]) -> Iterator[Entry]:
    yield from _files(_PACKAGE, _SITE / _PACKAGE.name, {"demo", "licences"})
    yield from _files(_PACKAGE.with_suffix(".libs"), _SITE / "tickwork.libs", set())
    yield from _files(_PACKAGE / "licences", Path("licences"), set())

    owners = importlib.metadata.packages_distributions()
    for name in sorted(imported - sys.stdlib_module_names - {_PACKAGE.name}):
        origin = getattr(sys.modules[name], "__file__", None)
        if origin and "." not in name and not Path(origin).is_relative_to(game):
            yield from _package(name, Path(origin), owners.get(name, []))


def main() -> None:
    game, *scripts = map(Path, sys.argv[1:])
    os.chdir(game)
    # These are the interpreter's or the environment's, not the game's.
    hooks = ("__", "_distutils", "_sysconfigdata", "_virtualenv", "sitecustomize")
    for script in scripts:
        _run(script)
    imported = {name for name in sys.modules if not name.startswith(hooks)}
    for entry in (*_interpreter(), *_packages(game, imported)):
        print(*entry, sep="\n")


if __name__ == "__main__":
    main()
