"""Starts FitScope: the window, or one of the commands."""

import io
import sys
from pathlib import Path

COMMANDS = ("inspect", "train", "fit", "forecast", "predict", "solve", "export", "-h", "--help")


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # `engine` and `gui`, once installed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show 温度
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        from engine.cli import main as run
    else:
        from gui.launch import main as run
    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
