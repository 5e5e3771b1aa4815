"""Builds one self-contained wheel, for Python 3.11 and later, into dist/.

nanobind's stable ABI begins with Python 3.12. So the wheel holds that module and a second one for 3.11, which
that release prefers for its more exact name and later ones do not see.
"""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
OLD_PYTHON = "python3.11"
FIND_HEADER = "import sys, sysconfig; print(sys.executable, sysconfig.get_path('include'), sep='\\n')"
# These match the release preset, so that ccache has the engine's objects already.
DEFINES = ["TICKWORK_DEVELOPER=ON", "CMAKE_COMPILE_WARNING_AS_ERROR=ON"]
# The system's C++ runtime may be older than the compiler's.
LINK_FLAGS = "-static-libstdc++ -Wl,--exclude-libs,ALL"


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)


def python_tool(*words: str | Path) -> None:
    run(sys.executable, "-m", *words)


def old_python() -> Path:
    """A Python 3.11 that has its headers: this machine's, or else one from conda-forge."""
    fetched = BUILD / OLD_PYTHON
    for folder in (fetched / "bin", *map(Path, os.get_exec_path())):
        if (folder / OLD_PYTHON).exists():
            command = [str(folder / OLD_PYTHON), "-c", FIND_HEADER]
            found = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
            if found and Path(found[1], "Python.h").exists():
                return Path(found[0])
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if conda is None:
        sys.exit(f"The wheel needs {OLD_PYTHON} with its headers, or micromamba, mamba or conda to fetch it.")
    run(conda, "create", "-qy", "-p", fetched, "--override-channels", "-c", "conda-forge", "python=3.11")
    return fetched / "bin" / OLD_PYTHON


def build_stable_wheel(into: Path) -> Path:
    settings = [f"-Cbuild-dir={BUILD / 'wheel'}", *(f"-Ccmake.define.{define}" for define in DEFINES)]
    python_tool("pip", "wheel", "-q", "--no-build-isolation", "--no-deps", "-w", into, *settings, ROOT)
    return next(into.glob("*.whl"))


def install_old_module(into: Path) -> None:
    build = BUILD / "wheel-3.11"
    nanobind = Path(sysconfig.get_path("purelib"), "nanobind", "cmake")
    finders = [f"-DPython_EXECUTABLE={old_python()}", f"-Dnanobind_ROOT={nanobind}"]
    run("cmake", "-S", ROOT, "-B", build, "--preset=release", "--log-level=WARNING", *finders)
    run("cmake", "--build", build, "--target", "tickwork_python")
    run("cmake", "--install", build, "--component", "python", "--strip", "--prefix", into)


def add_licences(package: Path, scratch: Path) -> None:
    """A packed game holds the same libraries as the wheel, and has gathered their licences."""
    run("tickwork", "pack", ROOT / "examples/platformer", "-o", scratch / "pack")
    shutil.copytree(scratch / "pack/licences", package / "licences")
    (package / "licences/nanobind").mkdir()
    for file in importlib.metadata.files("nanobind") or ():
        if file.name.startswith("LICENSE"):
            shutil.copy(file.locate(), package / "licences/nanobind")


def main() -> None:
    os.environ["LDFLAGS"] = f"{os.environ.get('LDFLAGS', '')} {LINK_FLAGS}"
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        python_tool("wheel", "unpack", "-d", scratch / "files", build_stable_wheel(scratch / "stable"))
        (files,) = (scratch / "files").iterdir()
        install_old_module(files)
        add_licences(files / "tickwork", scratch)
        python_tool("wheel", "pack", "-d", scratch, files)
        python_tool("wheel", "tags", "--python-tag=cp311", "--remove", next(scratch.glob("*.whl")))
        for old in (ROOT / "dist").glob("tickwork-*.whl"):
            old.unlink()
        python_tool("auditwheel", "repair", "-w", ROOT / "dist", next(scratch.glob("*.whl")))
    print(*(ROOT / "dist").glob("tickwork-*.whl"))


if __name__ == "__main__":
    main()
