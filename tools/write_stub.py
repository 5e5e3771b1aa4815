"""Writes the stub of the native module from the built module: ./dev exec python tools/write_stub.py"""

import argparse
import difflib
import sys
from pathlib import Path

from nanobind.stubgen import StubGen

from tickwork import _native

STUB = Path(__file__).resolve().parent.parent / "python/tickwork/_native.pyi"
HEADER = "# Written by tools/write_stub.py. The modules beside this one are the public interface.\n\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only compare, and fail if the stub differs")
    generator = StubGen(_native)
    generator.put(_native)
    stub = HEADER + generator.get()
    if not parser.parse_args().check:
        STUB.write_text(stub)
    differences = list(difflib.unified_diff(STUB.read_text().splitlines(), stub.splitlines(), lineterm=""))
    if differences:
        print(*differences, f"{STUB} does not match the module. {__doc__}", sep="\n")
    return int(bool(differences))


if __name__ == "__main__":
    sys.exit(main())
