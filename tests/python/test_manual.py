"""The manual's programs run."""

import re
from pathlib import Path

import pytest
from conftest import Script

MANUAL = Path(__file__).parents[2] / "docs/python.md"
PROGRAMS = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("program", PROGRAMS, ids=range(len(PROGRAMS)))
def test_a_program_of_the_manual_runs(script: Script, program: str) -> None:
    done = script(program, "--headless", "--ticks", "5")
    assert (done.returncode, done.stderr) == (0, "")
