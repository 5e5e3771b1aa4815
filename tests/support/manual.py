"""Reads the manual's pages, for the tests that run its code."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
FENCE = re.compile(r"^```(\w*) ?(.*)\n((?s:.*?))^```$", re.MULTILINE)


class Block(NamedTuple):
    """Fenced code. Its first line gives the language and, if it is a file, that file's name."""

    page: Path
    line: int
    language: str
    file: str
    code: str

    def __str__(self) -> str:
        return f"{self.page.name}:{self.line}"


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    return [
        Block(page, text.count("\n", 0, each.start()) + 2, *each.groups()) for each in FENCE.finditer(text)
    ]


def examples(language: str) -> list[Block]:
    """The blocks that stand alone, as the tutorial's do not."""
    found = [
        each for page in PAGES if page != TUTORIAL for each in blocks_of(page) if each.language == language
    ]
    assert found
    return found


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))
