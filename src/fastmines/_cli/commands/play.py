"""Play in the terminal, with keyboard or mouse. It needs the play extra.

examples:
  fastmines play --preset expert --no-guess
  fastmines play board.mbf --record game.json
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..._formats import files
from ..._support.extras import needs_extra
from ..._support.seed import resolve_seed
from .. import options, streams
from ..tui.timed_game import RandomBoard, TimedGame


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="with no file and no size, a beginner's board"
    )
    options.add_board_options(parser, first_click="opening")
    options.add_no_guess(parser)
    parser.add_argument("--start", type=options.cell, metavar="ROW,COL", help="open it at once")
    parser.add_argument("--record", metavar="FILE", help="save the last game, for `review`")
    options.add_symbols(parser)


def run(args: argparse.Namespace) -> None:
    method, logic = options.no_guess_settings(args)
    if args.file is not None:
        options.refuse_random_options(args, but="start")
        timed_game = TimedGame(*streams.read_one_grid(args.file, args.symbols, args.topology))
    else:
        options.refuse_symbols(args)
        size = options.board_size(args) if options.has_size(args) else options.PRESETS["beginner"]
        rule, seed = options.first_click(args), resolve_seed(args.seed)
        if args.seed is None:
            seed %= 10**9  # short enough to copy from the screen
        board = RandomBoard(size, rule, bool(args.no_guess), seed, args.index or 0, method, logic)
        timed_game = TimedGame(board, options.topology(args))
    if args.start:
        options.check_on_board(args.start, timed_game.game.view.shape, of="--start ")
    if args.record is not None:
        streams.check_folder(args.record)
    with needs_extra("play"):
        from ..tui.app import Minesweeper
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):  # Textual draws on stderr
        raise ValueError("play needs a terminal; in a script, use reveal")

    app = Minesweeper(timed_game, args.start)
    with _stdout_on_terminal():
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    timed_game = app.timed_game
    if args.record is not None:
        files.write(Path(args.record), timed_game.game.to_json().encode() + b"\n")
    status = timed_game.game.status.name.lower()
    if args.json:
        result = {
            "status": status,
            "seconds": round(timed_game.seconds, 2),
            "start": timed_game.start,
            "undos": timed_game.undos,
        }
        origin = {name: getattr(timed_game.random_board, name, None) for name in ("seed", "index")}
        streams.print_json(result | origin)
    else:
        outcome = "left" if status == "playing" else status
        undos = f", with {timed_game.undos} taken back" if timed_game.undos else ""
        print(f"{outcome} after {timed_game.seconds:.0f} s{undos}")
        if timed_game.replay_command:
            print(f"replay: {timed_game.replay_command}")


@contextmanager
def _stdout_on_terminal() -> Iterator[None]:
    """Textual asks standard output for the window's size, even when that is a file or a pipe."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
