"""Decides whether the program's command line is meant for `Game.run`."""

import sys
from collections.abc import Mapping
from typing import Any

_OPTIONS = frozenset(
    [
        "--headless",
        "--ticks",
        "--renderer",
        "--record",
        "--replay",
        "--screenshot",
        "--gif",
        "--watch",
        "--check",
        "--hash-period",
        "--ignore-hashes",
        "--expect",
        "--schema",
    ]
)


def meant_for_game(caller: Mapping[str, Any], has_options: bool) -> bool:
    """A plain `run()` in a script owns the command line, so that a misspelt option is reported.

    Elsewhere, as under a test runner or in a notebook, it may be another program's.
    """
    if any(word.partition("=")[0] in _OPTIONS for word in sys.argv[1:]):
        return True
    return not has_options and caller.get("__name__") == "__main__" and "__file__" in caller
