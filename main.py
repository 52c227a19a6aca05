"""Starts FitScope: the window, or one of the commands."""

import io
import os
import sys
from pathlib import Path

COMMANDS = ("inspect", "train", "sweep", "fit", "forecast", "predict", "solve", "export")


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # `engine` and `gui`, once installed
    if sys.stdout is None:  # on Windows, a program without a console
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show 温度
    arguments = sys.argv[1:]
    if arguments == ["--self-test"]:
        from gui import self_test

        return self_test.main()
    if arguments and arguments[0] in (*COMMANDS, "-h", "--help"):
        from engine.cli import main as run
    else:
        from gui.launch import main as run
    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
