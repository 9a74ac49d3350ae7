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
from .board_widget import Field
from .timed_game import Match

_STEPS = {"up,k": (-1, 0), "down,j": (1, 0), "left,h": (0, -1), "right,l": (0, 1)}
_LEAPS = {"pageup": (-10, 0), "pagedown": (10, 0), "home": (0, -10), "end": (0, 10)}
_ENDINGS = {Status.WON: "You won! n for a new game.", Status.LOST: "BOOM! r to retry."}


class Answer(Message):
    """What to do with a result of the solver's, if the question still stands."""

    def __init__(self, turn: int, deliver: Callable[[], object]) -> None:
        super().__init__()
        self.turn, self.deliver = turn, deliver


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
    Field {
        width: auto; max-width: 100%; height: auto; max-height: 100%;
        overflow: auto auto; scrollbar-size: 1 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(keys, f"move{step}", show=False) for keys, step in (_STEPS | _LEAPS).items()),
        Binding("space,enter", "open", "open/chord"),
        Binding("f", "flag", "flag"),
        Binding("question_mark", "hint", "hint"),
        Binding("p", "risks", "risks"),
        Binding("n", "restart(1)", "new"),
        Binding("r", "restart(0)", "retry"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, match: Match, start: tuple[int, int] | None = None) -> None:
        super().__init__()
        self.match, self._start = match, start
        self.field = Field(match.game)
        self._counters, self._note, self._origin = (
            Static(id=name, markup=False) for name in ("counters", "note", "origin")
        )
        self._shows_risks = False
        self._turn = 0  # it changes with the position, which makes earlier answers stale
        self.questions = 0  # that the solver is working on

    def compose(self) -> ComposeResult:
        yield from (self._counters, Container(self.field), self._note, self._origin, Footer())

    def on_mount(self) -> None:
        self._next_turn("Arrows move. Or click to open or chord, and right-click to flag.")
        self.set_interval(0.2, self._show_counters)
        if self._start is not None:
            self.field.move_to(*self._start)
            self.action_open()

    def on_field_clicked(self, click: Field.Clicked) -> None:
        self.field.move_to(click.row, click.col)
        (self.action_flag if click.flags else self.action_open)()

    def action_move(self, down: int, right: int) -> None:
        row, col = self.field.cursor
        self.field.move_to(row + down, col + right)
        self._show_counters()

    def action_open(self) -> None:
        cell = self.field.cursor

        def play(grid: Any = None) -> None:
            if grid is not None:
                self.match.deal(grid)
            self.match.open(*cell)
            self._next_turn()

        if not self.match.needs_search(*cell):
            play()
        else:
            self._turn += 1  # a later click replaces an earlier one
            self._note.update("Looking for a board that needs no guess...")
            self._ask(partial(self.match.search, *cell), play)

    def action_flag(self) -> None:
        self.match.game.flag(*self.field.cursor)
        self.field.refresh()
        self._show_counters()

    def action_hint(self) -> None:
        game, rules = self.match.game, self.match.rules
        if self.match.is_over:
            return
        if self.match.start is None and rules and rules.first_click != "any":
            self._note.update("Open any cell: the first is never a mine.")
            return

        def point(move: Any) -> None:
            self.field.move_to(move.row, move.col)
            verdict = f"is the best guess: risk {move.risk:.1%}" if move.risk else "is safe"
            flag = " Lift its flag." if game.view[move.row, move.col] == FLAG else ""
            self._note.update(f"{move.row},{move.col} {verdict}.{flag}")
            self._show_counters()

        self._note.update("Thinking...")
        self._ask(partial(solver.best_move, game.view.copy(), game.mines), point)

    def action_risks(self) -> None:
        self._shows_risks = not self._shows_risks
        self._update_risks()

    def action_restart(self, step: int) -> None:
        start, self.match = self.match.start, self.match.again(step)
        self._next_turn()
        if step == 0 and start and self.match.rules:  # the layout depends on the first click
            self.field.move_to(*start)
            if self.match.rules.first_click != "any":
                self.action_open()

    def _next_turn(self, note: str = "") -> None:
        self._turn += 1
        self.field.game, rules = self.match.game, self.match.rules
        self._note.update(_ENDINGS.get(self.match.game.status, note))
        if rules:
            kind = ", no guessing" if rules.no_guess else ""
            start = ", first click {},{}".format(*self.match.start) if self.match.start else ""
            self._origin.update(f"seed {rules.seed}, index {rules.index}{start}{kind}")
        self._show_counters()
        self._update_risks()

    def _show_counters(self) -> None:
        game, (row, col) = self.match.game, self.field.cursor
        left = 0 if game.status == Status.WON else game.mines_left
        self._counters.update(f"mines {left}    time {int(self.match.seconds)}    cell {row},{col}")

    def _update_risks(self) -> None:
        def overlay(risks: Any) -> None:
            self.field.risks = risks if self._shows_risks else None
            self.field.refresh()

        overlay(None)
        if self._shows_risks and not self.match.is_over:
            game = self.match.game
            self._ask(partial(solver.probabilities, game.view.copy(), game.mines), overlay)

    def _ask(self, question: Callable[[], Any], use: Callable[[Any], None]) -> None:
        """Run the solver on a daemon thread, so that it holds up neither the keys nor quitting."""
        turn = self._turn
        self.questions += 1

        def think() -> None:
            try:
                deliver = partial(use, question())
            except (solver.LimitError, MemoryError, ValueError) as error:
                deliver = partial(self._note.update, f"The solver gave up: {error}")
            self.post_message(Answer(turn, deliver))

        threading.Thread(target=think, daemon=True).start()

    def on_answer(self, answer: Answer) -> None:
        self.questions -= 1
        if answer.turn == self._turn:
            answer.deliver()
