"""The SQLite file that holds a run's finished pieces.

Rows are only ever added, in transactions, and each is true by itself. So a run may die at any time,
and two may share a file: a reader passes over a piece that overlaps one it has taken. Seeds and
indices are text, as they do not fit SQLite's integers. docs/reproducibility.md has the format.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .tally import Tally

FORMAT = 1
_APPLICATION = int.from_bytes(b"mine")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE run (seed TEXT)",
    "CREATE TABLE settings (id INTEGER PRIMARY KEY, key TEXT UNIQUE)",
    "CREATE TABLE probes (setting INTEGER, start TEXT, stop TEXT, digest TEXT)",
    "CREATE TABLE pieces (setting INTEGER, start TEXT, stop TEXT, tally TEXT)",
    "CREATE INDEX probes_in_order ON probes (setting, start, stop DESC)",
    "CREATE INDEX pieces_in_order ON pieces (setting, start, stop DESC)",
)
_LOCK_SECONDS = 60  # how long to wait for another run's transaction
# Work is saved after a hundredth of the time so far, within these bounds, to keep the file small.
SAVE_SECONDS = (1.0, 60.0)


class Checkpoint:
    """An open file. A setting is its position among the keys. Use it from one thread at a time."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()  # SQLite takes some bare names for no file at all.
        self._ids: list[int] = []
        self._unsaved: dict[tuple[int, int], tuple[int, Tally]] = {}  # by setting and start
        self._starts: dict[tuple[int, int], int] = {}  # of those, by setting and stop
        self._opened = self._saved = time.monotonic()
        with self._plain_errors():
            self._db = sqlite3.connect(
                self.path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )

    def begin(self, keys: list[str], seed: int) -> int:
        """Enter the settings, and return the file's seed, which is `seed` if the file is new."""
        with self._transaction():
            marks = (
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
            )
            application, version, changes = self._db.execute(marks).fetchone()
            if not (application or version or changes):
                for statement in _SCHEMA:
                    self._db.execute(statement)
                self._db.execute("INSERT INTO run VALUES (?)", [str(seed)])
            elif application != _APPLICATION:
                raise ValueError(f"{self.path} is another program's database, not a checkpoint")
            elif version != FORMAT:
                raise ValueError(f"{self.path} has format {version}: it needs a later fastmines")
            for key in keys:
                self._db.execute("INSERT OR IGNORE INTO settings (key) VALUES (?)", [key])
                self._ids += self._db.execute(
                    "SELECT id FROM settings WHERE key = ?", [key]
                ).fetchone()
            return int(self._db.execute("SELECT seed FROM run").fetchone()[0])

    def load(self, setting: int, indices: range) -> tuple[Tally, list[range]]:
        """Return the sum of the stored pieces within `indices`, and the gaps that they leave."""
        total, gaps, reached = Tally(), [], indices.start
        for piece, text in self._rows("pieces", setting):
            if reached <= piece.start and piece.stop <= indices.stop:
                total.add(Tally.from_json(text))
                gaps.append(range(reached, piece.start))
                reached = piece.stop
        return total, [gap for gap in [*gaps, range(reached, indices.stop)] if gap]

    def probes(self, setting: int) -> set[tuple[range, str]]:
        """Return the boards to run again, with the digest of the values that they had."""
        return set(self._rows("probes", setting))

    def add_probes(self, probes: Iterable[tuple[int, range, str]]) -> None:
        self._insert("probes", probes)

    def add(self, setting: int, piece: range, tally: Tally) -> None:
        """Take over a finished piece, join it to those beside it, and save them if it is time."""
        # A piece is taken out while it changes, so that Ctrl-C cannot leave half a sum to be saved.
        start, stop = self._starts.pop((setting, piece.start), piece.start), piece.stop
        if before := self._unsaved.pop((setting, start), None):
            before[1].add(tally)
            tally = before[1]
        if after := self._unsaved.pop((setting, stop), None):
            stop = after[0]
            tally.add(after[1])
        self._unsaved[setting, start], self._starts[setting, stop] = (stop, tally), start
        now, (soonest, latest) = time.monotonic(), SAVE_SECONDS
        if now - self._saved >= min(max((now - self._opened) / 100, soonest), latest):
            self.save()

    def save(self) -> None:
        pieces, self._unsaved, self._starts = self._unsaved, {}, {}
        rows = [
            (k, range(start, stop), each.to_json()) for (k, start), (stop, each) in pieces.items()
        ]
        self._insert("pieces", rows)
        self._saved = time.monotonic()

    def close(self) -> None:
        try:
            self.save()
        finally:
            self._db.close()

    def _rows(self, table: str, setting: int) -> Iterator[tuple[range, str]]:
        query = f"SELECT * FROM {table} WHERE setting = ? ORDER BY start, stop DESC"
        with self._plain_errors():
            for _, start, stop, text in self._db.execute(query, [self._ids[setting]]):
                yield range(int(start), int(stop)), text

    def _insert(self, table: str, rows: Iterable[tuple[int, range, str]]) -> None:
        # With leading zeros, text sorts as its numbers do.
        stored = [(self._ids[k], f"{r.start:020}", f"{r.stop:020}", text) for k, r, text in rows]
        if stored:
            with self._transaction():
                self._db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", stored)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._plain_errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot use the checkpoint {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise ValueError(f"{self.path} is not a checkpoint, or is damaged: {error}") from error
