"""The terminal game: keys, mouse, counters and the solver's help."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.message import Message
from textual.widgets import Footer, Static

from ... import FLAG, Status, solver
from ..reasons import Hint, find_hint
from ..reviews import mistakes, reviewed_moves, summary
from .board_widget import BoardWidget
from .timed_game import TimedGame

_STEPS = {"up,k": (-1, 0), "down,j": (1, 0), "left,h": (0, -1), "right,l": (0, 1)}
_LONG_STEPS = {"pageup": (-10, 0), "pagedown": (10, 0), "home": (0, -10), "end": (0, 10)}
_MOST_STEPS = (
    3  # of a hint's reason or a review's mistakes to show, so that the board keeps its room
)
_ENDINGS = {Status.WON: "You won! n for a new game.", Status.LOST: "BOOM! u to undo, r to retry."}


class SolverResult(Message):
    """What to do with a result of the solver's, unless the position has changed since."""

    def __init__(self, revision: int, apply: Callable[[], object]) -> None:
        super().__init__()
        self.revision, self.apply = revision, apply


class Minesweeper(App[None]):
    TITLE = "fastmines"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Static { height: auto; text-align: center; }
    #counters { background: $panel; text-style: bold; }
    #note { min-height: 1; }
    #origin { color: $text-muted; }
    Container { align: center middle; }
    BoardWidget {
        width: auto; max-width: 100%; height: auto; max-height: 100%;
        overflow: auto auto; scrollbar-size: 1 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(keys, f"move{step}", show=False)
            for keys, step in (_STEPS | _LONG_STEPS).items()
        ),
        Binding("space,enter", "open", "open/chord"),
        Binding("f", "flag", "flag"),
        Binding("u", "undo", "undo"),
        Binding("question_mark", "hint", "hint"),
        Binding("p", "risks", "risks"),
        Binding("n", "restart(1)", "new"),
        Binding("r", "restart(0)", "retry"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, timed_game: TimedGame, start: tuple[int, int] | None = None) -> None:
        super().__init__()
        self.timed_game, self._start = timed_game, start
        self.board = BoardWidget(timed_game.game)
        self._counters, self._note, self._origin = (
            Static(id=name, markup=False) for name in ("counters", "note", "origin")
        )
        self._shows_risks = False
        self._revision = 0  # It rises with each new position, which makes earlier results stale.
        self.pending_results = 0  # Solver calls that are still running, which tests wait for.

    def compose(self) -> ComposeResult:
        yield from (self._counters, Container(self.board), self._note, self._origin, Footer())

    def on_mount(self) -> None:
        self._show_new_position("Arrows move. Or click to open or chord, and right-click to flag.")
        self.set_interval(0.2, self._show_counters)
        if self._start is not None:
            self.board.move_to(*self._start)
            self.action_open()

    def on_board_widget_clicked(self, click: BoardWidget.Clicked) -> None:
        self.board.move_to(click.row, click.col)
        (self.action_flag if click.is_flag else self.action_open)()

    def action_move(self, down: int, right: int) -> None:
        row, col = self.board.cursor
        self.board.move_to(row + down, col + right)
        self._show_counters()

    def action_open(self) -> None:
        cell = self.board.cursor

        def play(grid: Any = None) -> None:
            if grid is None:
                self.timed_game.open(*cell)
            else:
                self.timed_game.open_on(grid, *cell)
            self._show_new_position()

        if not self.timed_game.needs_no_guess_grid(*cell):
            play()
        else:
            self._revision += 1  # a later click replaces an earlier one
            self._note.update("Looking for a board that needs no guess...")
            self._run_solver(partial(self.timed_game.find_no_guess_grid, *cell), play)

    def action_flag(self) -> None:
        self.timed_game.game.flag(*self.board.cursor)
        self.board.refresh()
        self._show_counters()

    def action_undo(self) -> None:
        if (cell := self.timed_game.undo()) is None:
            self._show_new_position("There is no move to take back.")
        else:
            self.board.move_to(*cell)
            self._show_new_position()

    def action_hint(self) -> None:
        game, random_board = self.timed_game.game, self.timed_game.random_board
        if self.timed_game.is_over:
            return
        if self.timed_game.start is None and random_board and random_board.first_click != "any":
            self._note.update("Open any cell: the first is never a mine.")
            return

        def show_hint(hint: Hint) -> None:
            move, steps = hint.move, hint.steps[-_MOST_STEPS:]
            self.board.show_steps(steps)
            self.board.move_to(move.row, move.col)
            verdict = f"is the best guess: risk {move.risk:.1%}" if move.risk else "is safe"
            flag = " Lift its flag." if game.view[move.row, move.col] == FLAG else ""
            lines = [f"{move.row},{move.col} {verdict}.{flag}", *map(str, steps)]
            if len(steps) < len(hint.steps):
                lines.insert(1, f"The last {len(steps)} of {len(hint.steps)} steps:")
            self._note.update("\n".join(lines))
            self._show_counters()

        self._note.update("Thinking...")
        self._run_solver(partial(find_hint, game.copy()), show_hint)

    def action_risks(self) -> None:
        self._shows_risks = not self._shows_risks
        self._update_risks()

    def action_restart(self, step: int) -> None:
        start, self.timed_game = self.timed_game.start, self.timed_game.restarted(step)
        self._show_new_position()
        # A random board depends on the first click, so a retry starts from the same cell.
        if step == 0 and start and self.timed_game.random_board:
            self.board.move_to(*start)
            if self.timed_game.random_board.first_click != "any":
                self.action_open()

    def _show_new_position(self, note: str = "") -> None:
        self._revision += 1
        self.board.game, random_board = self.timed_game.game, self.timed_game.random_board
        self.board.show_steps([])
        self._note.update(_ENDINGS.get(self.timed_game.game.status, note))
        if random_board:
            kind = ", no guessing" if random_board.no_guess else ""
            start = self.timed_game.start
            click = ", first click {},{}".format(*start) if start else ""
            self._origin.update(
                f"seed {random_board.seed}, index {random_board.index}{click}{kind}"
            )
        self._show_counters()
        self._update_risks()
        if self.timed_game.is_over:
            self._run_solver(partial(reviewed_moves, self.board.game.copy()), self._show_review)

    def _show_review(self, moves: list[dict[str, Any]]) -> None:
        self._note.update(self._after_ending(summary(moves), *mistakes(moves)[-_MOST_STEPS:]))

    def _after_ending(self, *lines: str) -> str:
        """Join the lines of a note, below the outcome of a game that is over."""
        ending = _ENDINGS.get(self.timed_game.game.status)
        return "\n".join((ending, *lines) if ending else lines)

    def _show_counters(self) -> None:
        game, (row, col) = self.timed_game.game, self.board.cursor
        left = 0 if game.status == Status.WON else game.mines_left
        self._counters.update(
            f"mines {left}    time {int(self.timed_game.seconds)}    cell {row},{col}"
        )

    def _update_risks(self) -> None:
        def overlay(risks: Any) -> None:
            self.board.risks = risks if self._shows_risks else None
            self.board.refresh()

        overlay(None)
        if self._shows_risks and not self.timed_game.is_over:
            game = self.timed_game.game
            self._run_solver(partial(solver.probabilities, game.copy()), overlay)

    def _run_solver(self, solve: Callable[[], Any], use: Callable[[Any], None]) -> None:
        """Run the solver on a daemon thread, so that it holds up neither the keys nor quitting."""
        revision = self._revision
        self.pending_results += 1

        def work() -> None:
            try:
                apply = partial(use, solve())
            except (solver.LimitError, MemoryError, ValueError) as error:
                apply = partial(
                    self._note.update, self._after_ending(f"The solver gave up: {error}")
                )
            self.post_message(SolverResult(revision, apply))

        threading.Thread(target=work, daemon=True).start()

    def on_solver_result(self, result: SolverResult) -> None:
        self.pending_results -= 1
        if result.revision == self._revision:
            result.apply()
