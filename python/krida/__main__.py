"""The `krida` program."""

import signal
import sys

from ._native import run_program


def main() -> None:
    """Runs it with the process's arguments."""
    # Python's handler would keep Ctrl-C from the program.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_program(["krida", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
