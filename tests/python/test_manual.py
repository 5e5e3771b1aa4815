"""The manual is true: its programs run, its specs load, and its references and links are current.

tests/package/test_manual_cpp.py does the same for its C++.
"""

import functools
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import Script
from manual import PAGES, ROOT, TUTORIAL, Block, blocks_of, examples, prose_of

import tickwork as tw

HEADERS = ROOT / "include/tickwork"
LINK = re.compile(r"\]\((?!https://)([^)# ]*)#?([^) ]*)\)")

# What the manual's specs name and do not show.
UNSHOWN = {
    "game.json": '{"scenes": {"pause": {}, "won": {}}}',
    "levels/cave.tmx": '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>',
    "sparkle.emitter.json": "{}",
    **{f"{name}.recipe.json": "{}" for name in ("enemy", "torch", "title_menu", "pause_menu")},
    **{f"{name}.character.json": '{"states": [{"sprite": "hero.png"}]}' for name in ("hero", "ogre")},
}
BORROWED = {
    "hero.json": "examples/platformer/art/hero.json",
    "hero.png": "examples/platformer/art/hero.png",
    "digits.png": "examples/platformer/art/hero.png",
    "Title.ttf": "tests/render/fixtures/blocks.ttf",
    "Japanese.otf": "tests/render/fixtures/blocks.ttf",
}


class Health(tw.Component):
    points: int = 3


@pytest.mark.parametrize("block", examples("python"), ids=str)
def test_a_program_runs(script: Script, block: Block) -> None:
    if "tickwork.gym" in block.code:
        pytest.importorskip("gymnasium")
    done = script(block.code, "--headless", "--ticks", "5")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("block", examples("json"), ids=str)
def test_a_spec_loads(block: Block, tmp_path: Path) -> None:
    assert re.fullmatch(r"(game|\w+\.\w+)\.json", block.file), "name the file after ```json"
    (tmp_path / "levels").mkdir()
    for name, content in {**UNSHOWN, block.file: block.code}.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    for name, source in BORROWED.items():
        shutil.copy(ROOT / source, tmp_path / name)
    if "theme.ogg" in block.code:
        tw.save_wav(tmp_path / "theme.ogg", np.zeros((480_000, 2), np.float32))

    game = tw.Game.open(tmp_path)
    game.define(Health)
    game.run(check=True, arguments=[])


def test_the_tutorial_makes_a_game_that_is_won_and_packed(tmp_path: Path) -> None:
    """Follows it in one shell: writes each file, runs each command, and compares what it says is printed."""
    steps = []
    for block in blocks_of(TUTORIAL):
        if block.file:
            steps.append(f"cat > {block.file} <<'END'\n{block.code}END")
        elif block.language == "text":
            steps.append(f"diff <(tickwork check . 2>&1) - <<'END'\n{block.code}END")
        else:
            assert block.language == "sh"
            steps.append(block.code)
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    done = subprocess.run(
        ["bash", "-ec", "\n".join(steps)],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    by_script, *_, by_pack = re.findall(r"^ticks=(?!600 ).*", done.stdout, re.MULTILINE)
    assert by_script == by_pack
    shown = tw.load_image(TUTORIAL.with_name("tutorial_map.png")).frame()
    assert np.array_equal(tw.load_image(tmp_path / "level.png").frame(), shown)


def test_the_formats_page_is_current() -> None:
    tool = runpy.run_path(str(ROOT / "tools/write_formats.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["current_page"](), tool["__doc__"]


def test_the_api_index_has_every_header_and_python_name_and_no_other() -> None:
    lines = prose_of(ROOT / "docs/api.md").splitlines()
    rows = [
        [re.findall(r"`(.+?)`", cell) for cell in line.split("|")[1:4]] for line in lines if ".hpp` |" in line
    ]
    for headers, cpp_names, python_names in rows:
        declared = set(re.findall(r"\w+", "".join((HEADERS / header).read_text() for header in headers)))
        assert set(cpp_names) <= declared
        for name in python_names:
            functools.reduce(getattr, name.split("."), tw)

    listed = {header for headers, _, _ in rows for header in headers}
    assert listed == {path.relative_to(HEADERS).as_posix() for path in HEADERS.glob("*/*.hpp")}
    in_errors = set(re.findall(r"`(\w+Error)`", prose_of(ROOT / "docs/errors.md")))
    assert set(tw.__all__) <= {name for _, _, names in rows for name in names} | in_errors


def test_the_errors_page_has_every_code() -> None:
    enumeration = (
        (HEADERS / "core/error.hpp").read_text().partition("enum class ErrorCode")[2].partition("};")[0]
    )
    codes = set(re.findall(r"(\w+), +///<", enumeration))
    assert codes
    assert codes <= set(re.findall(r"`(\w+)`", prose_of(ROOT / "docs/errors.md")))


def test_the_limits_page_has_each_components_share() -> None:
    entities = 32768
    world = tw.Game(max_entities=entities).world
    rows = re.findall(r"^\| 1/(\d+) \| (.*)", prose_of(ROOT / "docs/limits.md"), re.MULTILINE)
    shares = {name: int(part) for part, names in rows for name in re.findall(r"`(\w+)`", names)}
    empty = world.snapshot()
    for name in shares.keys() - {"timers", "tweens"}:
        world.spawn_many(np.zeros((entities // shares[name], 2)), components={name: {}})
        with pytest.raises(tw.LimitError, match=name):
            world.spawn(components={name: {}})
        world.restore(empty)
    assert shares


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_broken(page: Path) -> None:
    broken = []
    for file, anchor in LINK.findall(prose_of(page)):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page() -> None:
    linked = {ROOT / file for file, _ in LINK.findall(prose_of(ROOT / "README.md"))}
    assert set(PAGES[1:]) <= linked
