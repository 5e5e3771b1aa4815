"""Prints the share of lines in src/ that ran, by module, from the counts that tests left in build/coverage.

With arguments, lists the lines that never ran in each file whose path holds one of them.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "src"


def lines_run() -> dict[Path, dict[int, bool]]:
    """For each file, whether each of its lines of code ran in any object that holds it."""
    files: dict[Path, dict[int, bool]] = defaultdict(dict)
    for notes in (ROOT / "build/coverage/src").rglob("*.gcno"):
        gcov = subprocess.run(["gcov", "--json-format", "--stdout", notes], capture_output=True, check=True)
        report = json.loads(gcov.stdout)
        for file in report["files"]:
            path = (ROOT / "build/coverage" / file["file"]).resolve()
            if path.is_relative_to(SOURCES):
                lines = files[path.relative_to(SOURCES)]
                for line in file["lines"]:
                    lines[line["line_number"]] = lines.get(line["line_number"], False) or line["count"] > 0
    return files


def main(parts: list[str]) -> None:
    files = lines_run()
    if not files:
        sys.exit("There are no counts. Run the tests with TICKWORK_PRESET=coverage first.")
    modules: dict[str, list[bool]] = defaultdict(list)
    for path, lines in sorted(files.items()):
        modules[path.parts[0]] += lines.values()
        if any(part in str(path) for part in parts):
            text = (SOURCES / path).read_text().splitlines()
            for number in sorted(number for number, ran in lines.items() if not ran):
                print(f"src/{path}:{number}: {text[number - 1].strip()}")
    modules["all"] = [ran for lines in files.values() for ran in lines.values()]
    for module, ran in modules.items():
        print(f"{module:10}{sum(ran):6} of {len(ran):5} lines {sum(ran) / len(ran):7.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])
