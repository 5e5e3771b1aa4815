"""The `tickwork` command."""

import signal
import sys

from . import DEMO, _native


def main() -> int:
    # The command runs no Python until it ends, so Python's own handler would never see Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["tickwork", *sys.argv[1:]], str(DEMO), sys.executable)


if __name__ == "__main__":
    sys.exit(main())
