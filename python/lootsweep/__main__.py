"""The `lootsweep` command."""

import signal
import sys

from . import _engine


def main() -> None:
    # Python's own handler only sets a flag, which nothing would look at before the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_engine.run_command_line(["lootsweep", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
