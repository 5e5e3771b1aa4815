"""Makes a conda environment with nothing but Python: `make_environment.py SPEC PREFIX`."""

import asyncio
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path


def dependencies(spec: Path) -> list[str]:
    listed = spec.read_text().partition("dependencies:")[2].splitlines()
    return [line.strip().removeprefix("- ") for line in listed if line.strip().startswith("- ")]


async def make(spec: Path, prefix: Path) -> None:
    rattler = importlib.import_module("rattler")
    records = await rattler.solve(
        ["conda-forge"], dependencies(spec), virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, execute_link_scripts=True, show_progress=False)


def main() -> None:
    spec, prefix = (Path(argument) for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run(
            [*pip, "--target", folder, "py-rattler"], capture_output=True, check=False
        ).returncode:
            sys.exit(1)
        sys.path.insert(0, folder)
        asyncio.run(make(spec, prefix))


if __name__ == "__main__":
    main()
