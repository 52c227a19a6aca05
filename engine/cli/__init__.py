"""The commands: inspect, train, fit, predict and export."""

import re
import sys
from contextlib import suppress

from ..api import Diverged
from ..text import UserError
from .arguments import parser


def main(argv: list[str]) -> int:
    try:
        arguments = vars(parser().parse_args(_with_numbers_attached(argv)))
        arguments.pop("command")(**arguments)
        sys.stdout.flush()
    except UserError as error:
        print(f"fitscope: {error}", file=sys.stderr)
        return 1 if isinstance(error, Diverged) else 2
    except MemoryError:
        print("fitscope: There is not enough memory for this.", file=sys.stderr)
        return 2
    except OSError as error:  # of standard output: those of files are UserErrors
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it ends
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has seen enough
            return 141
        print(f"fitscope: {error.strerror}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _with_numbers_attached(argv: list[str]) -> list[str]:
    """--value -1e-3 becomes --value=-1e-3, or argparse would take the number for an option."""
    words: list[str] = []
    for word in argv:
        if words and re.fullmatch(r"--[\w-]+", words[-1]) and re.match(r"-\.?\d", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
