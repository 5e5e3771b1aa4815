"""The manual's C++ compiles against the installed headers, and its whole programs run."""

import re
from pathlib import Path

import pytest
from conftest import COMPILER, attempt, run
from manual import examples

PROGRAMS = [block for block in examples("cpp") if "int main(" in block.code]
FRAGMENTS = [block for block in examples("cpp") if block not in PROGRAMS]
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)
# A type or a function, and not statements.
DEFINITION = re.compile(r"\s*(struct \w+|tw::Result<.*> \w+\(.*\) \{)")
FLAGS = ("-std=c++23", "-ffp-contract=off", "-Werror=unused-result")


def as_source(block, number):
    """Each page has a namespace, so that a fragment can use the types that it has defined."""
    code = INCLUDE.sub("", block.code)
    placed = f'#line {block.line} "{block.page}"\n{code}'
    if not DEFINITION.match(code):
        placed = f"tw::Result<> fragment_{number}() {{\n{placed}return {{}};\n}}"
    return "\n".join([*INCLUDE.findall(block.code), f"namespace page_{block.page.stem} {{", placed, "}\n"])


def test_every_fragment_compiles(prefix, tmp_path):
    sdl = attempt("pkg-config", "--cflags", "sdl3")
    blocks = [block for block in FRAGMENTS if sdl.returncode == 0 or "SDL_" not in block.code]
    source = tmp_path / "fragments.cpp"
    source.write_text("".join(as_source(block, number) for number, block in enumerate(blocks)))
    scope = Path(__file__).with_name("manual_scope.hpp")
    run(
        COMPILER,
        *FLAGS,
        "-fsyntax-only",
        f"-I{prefix}/include",
        *sdl.stdout.split(),
        "-include",
        scope,
        source,
    )


@pytest.mark.parametrize("block", PROGRAMS, ids=str)
def test_a_program_runs(block, prefix, libraries, tmp_path):
    (tmp_path / "main.cpp").write_text(block.code)
    linking = (f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-ltickwork")
    run(COMPILER, *FLAGS, f"-I{prefix}/include", "main.cpp", *linking, cwd=tmp_path)
    assert "ticks=5 " in run(tmp_path / "a.out", "--headless", "--ticks", "5", cwd=tmp_path)
