"""The command `most-visited`."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's own handler would wait until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.run_command(["most-visited", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
