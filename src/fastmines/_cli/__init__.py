"""The command line. Each command is a module with `configure` and `run`.

A command works without standard error, and without standard output if it has nothing to print. If a
result cannot be printed, the status is 141 for a closed pipe or stream, and 1 for a full disk.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..solver import LimitError
from . import console
from .commands import (
    bench,
    count,
    generate,
    info,
    play,
    puzzle,
    reveal,
    review,
    solve,
    stats,
    winrate,
)

COMMANDS = (generate, count, reveal, stats, solve, puzzle, winrate, play, review, info, bench)
# These are reported in one line. TypeError and IndexError are left out, so that a bug keeps its
# traceback: argparse settles the types, and `options.check_on_board` checks the cells.
_USER_ERRORS = (
    argparse.ArgumentTypeError,
    LimitError,
    MemoryError,
    ModuleNotFoundError,
    OSError,
    ValueError,
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {console.one_line(message)} (see --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="fastmines",
        description="A Minesweeper engine for simulations.",
        epilog="example:\n  fastmines generate --preset beginner | fastmines count",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"fastmines {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        summary, _, example = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            module.__name__.rpartition(".")[2],
            help=summary,
            description=summary,
            epilog=example,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.configure(command)
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.set_defaults(run=module.run)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if "clicks" in args and all("," in text for text in rest):
        args.clicks += rest  # argparse ends a list at the first option
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def _run(args: argparse.Namespace) -> None:
    """Run a command. Where a message names an argument or a function, name what a shell has."""
    try:
        args.run(args)
    except LimitError as error:
        message = re.sub(r'(method|logic)="(\w+)"', r"--\1 \2", str(error))
        for name in {"max_tries", "max_work"}.intersection(vars(args)):
            message = message.replace(name, "--" + name.replace("_", "-"))
        raise LimitError(message) from None
    except ValueError as error:
        message = str(error).replace("`load_position`", "`fastmines solve`")
        raise ValueError(message.replace("`load`", "`fastmines reveal` or `stats`")) from None


def main(argv: Sequence[str] | None = None) -> int:
    with console.guarded():
        try:
            try:
                args = _parse(argv)
                _run(args)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            return 130
        except BrokenPipeError:  # of a named pipe
            return 141
        except console.OutputError as error:
            if not error.is_broken_pipe:
                _report(error)
            return 141 if error.is_broken_pipe or error.was_closed else 1
        except _USER_ERRORS as error:
            _report(error)
            return 1
    return 0


def _report(error: Exception) -> None:
    print(f"fastmines: {console.one_line(_describe(error))}", file=sys.stderr)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error) or "out of memory"
