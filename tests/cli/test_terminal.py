"""The terminal game, played through Textual's pilot and read from its screen."""

import asyncio
import json
import os
import select
import subprocess
import sys

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._cli import _parser
from fastmines._cli.tui.timed_game import RandomBoard, TimedGame
from helpers import grid_of

pytest.importorskip("textual")
from textual.events import MouseDown

from fastmines._cli.tui.app import Minesweeper

pytestmark = pytest.mark.usefixtures("compiled")
BEGINNER = RandomBoard((9, 9, 10), "opening", False, 5, 0)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.timed_game.game

    @property
    def board(self):
        widget = self.app.board
        return [widget.render_line(y).text for y in range(widget.size.height)]

    def text(self, name):
        return str(self.app.query_one(f"#{name}").content)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, row, col, **how):
        await self.pilot.click(self.app.board, offset=(3 * col + 1, row), **how)
        await self.settle()

    async def right_click(self, row, col):
        """The pilot of Textual 6.0 has only a left button."""
        board, keys = self.app.board, {"shift": False, "meta": False, "ctrl": False}
        board.post_message(MouseDown(board, 3 * col + 1, row, 0, 0, button=3, **keys))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        async with asyncio.timeout(60):
            while self.app.pending_results:
                await self.pilot.pause(0.01)


def playing(origin, start=None, topology="plane"):
    def decorate(test):
        async def play():
            async with Minesweeper(TimedGame(origin, topology), start).run_test(
                size=(80, 24)
            ) as pilot:
                await Player(pilot).settle()
                await test(Player(pilot))

        return lambda: asyncio.run(play())

    return decorate


@playing(grid_of("*../.../..."))
async def test_keys_flag_chord_and_win(player):
    await player.press("space", "up", "up", "h", "f")
    assert player.board == ["[⚑] ·  · ", " ·  1  · ", " ·  ·  · "]
    assert "mines 0" in player.text("counters")
    await player.press("j", "right", "enter")
    assert "You won" in player.text("note")
    assert (
        player.app.timed_game.seconds == player.app.timed_game.seconds > 0
    )  # the clock ran, and stopped


@playing(grid_of("*../.../..*"), topology="hex")
async def test_odd_rows_of_hexagons_lie_half_a_cell_to_the_right(player):
    await player.pilot.click(player.app.board, offset=(2, 1))
    await player.settle()
    assert player.board == [" ·   ·   ·    ", "  [1]  ·   ·  ", " ·   ·   ·    "]
    await player.press("r")
    assert player.game.topology == fm.Topology("hex")


@playing(BEGINNER._replace(no_guess=True), start=(0, 0), topology="torus")
async def test_the_cursor_and_the_hints_go_round_a_torus(player):
    await player.press("up", "left")
    assert player.app.board.cursor == (8, 8)
    assert player.game.view[8, 8] >= 0
    while player.game.status == fm.Status.PLAYING:
        await player.press("question_mark")
        await player.press("space")
    assert "You won" in player.text("note")
    assert "--topology torus" in player.app.timed_game.replay_command


@playing(grid_of("*..*/...."))
async def test_mouse_loss_and_retry(player):
    await player.click(1, 1)
    await player.right_click(0, 1)
    await player.click(1, 1)
    assert "BOOM" in player.text("note")
    assert player.board[0] == " ✹  X  1  ✹ "
    await player.press("r")
    assert (player.game.view == fm.HIDDEN).all()


@playing(grid_of("../.*"), start=(0, 0))
async def test_the_overlay_follows_the_game(player):
    await player.press("p")
    assert player.board == ["[1] 33", " 33 33"]
    await player.click(0, 1)
    assert player.board == [" 1 [1]", " 50 50"]
    await player.press("p", "question_mark")
    assert "50" not in "".join(player.board)
    assert "risk 50.0%" in player.text("note")


@playing(RandomBoard((6, 6, 5), "opening", True, 1, 0))
async def test_hints_clear_a_no_guess_board(player):
    await player.click(0, 5)
    grid = solver.no_guess_grid(6, 6, 5, opening=(0, 5), seed=1)
    assert np.array_equal(player.game.grid, grid)
    while player.game.status == fm.Status.PLAYING:
        await player.press("question_mark")
        assert "is safe" in player.text("note")
        await player.press("space")
    assert player.game.status == fm.Status.WON


@playing(RandomBoard((9, 9, 10), "safe", False, 7, 0), start=(4, 4))
async def test_a_hint_gives_its_reason_until_the_next_move(player):
    await player.press("question_mark")
    cell = player.app.board.cursor
    steps = solver.explain(player.game, *cell)
    assert player.text("note").splitlines() == ["{},{} is safe.".format(*cell), *map(str, steps)]
    (clue,), (mine,) = steps[0].clues, steps[0].mines
    assert player.board[clue[0]][3 * clue[1] :].startswith(f"({player.game.view[clue]})")
    assert player.board[mine[0]][3 * mine[1] + 1] == "✹"
    await player.right_click(*mine)
    await player.press("question_mark")
    assert player.text("note").splitlines()[1:] == list(map(str, steps[1:]))
    await player.press("space")
    assert not {"(", "✹"} & set("".join(player.board))


@playing(RandomBoard((6, 6, 7), "opening", True, 1, 3, logic="single"))
async def test_a_board_of_a_level_and_its_replay(player):
    await player.click(0, 0)
    grid = solver.no_guess_grid(6, 6, 7, opening=(0, 0), logic="single", seed=1, index=3)
    assert np.array_equal(player.game.grid, grid)
    assert "--no-guess --logic single --seed 1" in player.app.timed_game.replay_command


@playing(RandomBoard((6, 6, 18), "opening", True, 1, 0, "repair"))
async def test_a_repaired_board_and_its_replay(player):
    await player.click(0, 5)
    grid = solver.no_guess_grid(6, 6, 18, opening=(0, 5), method="repair", seed=1)
    assert np.array_equal(player.game.grid, grid)
    assert "--no-guess --method repair --seed 1" in player.app.timed_game.replay_command


@playing(RandomBoard((2, 5, 1), "opening", True, 1, 0))
async def test_the_solver_may_give_up(player):
    def give_up(row, col):
        raise solver.LimitError("no tries left")

    player.app.timed_game.find_no_guess_grid = give_up
    await player.press("space")
    assert "no tries left" in player.text("note")
    assert (player.game.view == fm.HIDDEN).all()


@playing(BEGINNER, start=(2, 3))
async def test_a_board_can_be_replayed(player):
    grid = fm.place_mines(9, 9, 10, seed=5, opening=(2, 3))
    await player.press("down", "r")
    assert np.array_equal(player.game.grid, grid)
    await player.press("n", "space")
    assert player.text("origin") == "seed 5, index 1, first click 2,3"
    args = _parser().parse_args(player.app.timed_game.replay_command.split()[1:])
    clear = {args.first_click: args.start}
    same = fm.place_mines(
        args.rows, args.cols, args.mines, seed=args.seed, index=args.index, **clear
    )
    assert np.array_equal(player.game.grid, same)


@playing(RandomBoard((60, 70, 900), "safe", False, 1, 0))
async def test_a_large_board_scrolls(player):
    await player.press(*["pagedown", "end"] * 4)
    assert player.app.board.cursor == (59, 69)
    assert any("[·]" in line for line in player.board)
    left, top = player.app.board.scroll_offset
    await player.right_click(0, 0)
    assert np.argwhere(player.game.view == fm.FLAG).tolist() == [[top, (left + 1) // 3]]
    assert min(left, top) > 0
    await player.pilot.click(player.app.board.vertical_scrollbar, offset=(0, 1))
    assert player.app.timed_game.start is None


def test_a_click_in_a_real_terminal_with_the_result_piped(tmp_path):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (30, 200))
    command = "-m fastmines play --rows 20 --cols 60 --mines 0 --seed 1 --json --record"
    record = tmp_path / "game.json"
    sized = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    pipes = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *command.split(), record], env=sized, **pipes) as child:
        try:
            screen = b""
            click = b"\x1b[<0;12;10M\x1b[<0;12;10m"
            for prompt, answer in (("[·]".encode(), click), (b"You won", b"q")):
                while prompt not in screen:
                    assert select.select([ours], [], [], 60)[0]
                    screen += os.read(ours, 1 << 16)
                os.write(ours, answer)
            while ours in select.select([ours, child.stdout], [], [], 60)[0]:
                screen += os.read(ours, 1 << 16)
            result = json.loads(child.communicate(timeout=60)[0])
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)
    # The click is in column 0 only if the board was centred in the window's true width.
    assert (result["status"], result["start"][1], result["seed"]) == ("won", 0, 1)
    assert fm.Game.from_json(record.read_text()).moves == (("reveal", *result["start"]),)


@playing(grid_of("*.../...."), start=(1, 1))
async def test_a_game_ends_with_a_review_and_undo_takes_it_up_again(player):
    await player.click(0, 1)
    before = player.board[0].replace("[", " ").replace("]", " ")
    await player.click(0, 0)
    assert player.text("note").splitlines()[1:] == [
        "Moves: forced 1, needless 2.",
        "reveal 0,1: needless (risk 20.0%, least 0.0%)",
        "reveal 0,0: needless (risk 25.0%, least 0.0%)",
    ]
    stopped = player.app.timed_game.seconds
    await player.press("u")
    assert player.board[0].replace("[", " ").replace("]", " ") == before
    assert (player.text("note"), player.app.board.cursor) == ("", (0, 0))
    assert player.app.timed_game.seconds > stopped
    await player.click(1, 1)  # a chord that changes nothing, which is not worth a key
    await player.press("u")
    assert player.game.moves == (("reveal", 1, 1),)
    assert player.app.timed_game.undos == 2


@playing(BEGINNER, start=(2, 3))
async def test_undoing_the_first_click_makes_the_next_one_the_first(player):
    await player.press("u", "u")
    assert "no move" in player.text("note")
    await player.click(8, 8)
    assert np.array_equal(player.game.grid, fm.place_mines(9, 9, 10, seed=5, opening=(8, 8)))
    assert player.app.timed_game.replay_command.endswith("--start 8,8")


@playing(RandomBoard((6, 6, 5), "opening", True, 1, 0))
async def test_the_first_click_of_a_no_guess_board_is_no_guess(player):
    await player.right_click(5, 0)
    await player.click(0, 5)
    await player.press("u")
    assert (player.game.view[0, 5], player.game.view[5, 0]) == (0, fm.FLAG)
    await player.click(*np.argwhere(player.game.grid & (player.game.view == fm.HIDDEN))[0].tolist())
    assert "forced" not in player.text("note")
    assert len(player.text("note").splitlines()) == 3
