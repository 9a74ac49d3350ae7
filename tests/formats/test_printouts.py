"""However a played game's view is printed, it loads equal or is refused. The defaults load."""

import random
from itertools import product

import numpy as np
import pytest

import fastmines as fm

pandas = pytest.importorskip("pandas")
tabulate = pytest.importorskip("tabulate")
pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.unsanitized]
GAMES = 40
SIZES = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 5), (4, 4), (6, 8), (9, 9), (12, 13)]
THIN = [(1, 6), (6, 1)]  # With a label on just one edge, these print as other views do.
TEXT_TABLES = ["simple", "github", "pipe", "grid", "fancy_grid", "psql", "presto", "tsv"]
TEXT_TABLES += ["pretty", "orgtbl", "rst", "rounded_outline", "heavy_grid", "double_outline"]


def played(rng, sizes, topologies=("plane", "plane", "plane", "hex", "torus")):
    """Give a game after some safe clicks and right flags, from none to all."""
    rows, cols = rng.choice(sizes)
    topology = rng.choice(topologies if min(rows, cols) > 3 else topologies[:1])
    mines = max(1, round(rows * cols * rng.choice([0.03, 0.1, 0.2, 0.3])))
    grid = fm.place_mines(rows, cols, mines, seed=rng.getrandbits(32), topology=topology)
    game, clicked, flagged = fm.Game.from_grid(grid), rng.choice([0, 0.1, 0.5, 1]), rng.random() * 2
    for cell in np.argwhere(grid == 1):
        if rng.random() < flagged - 0.8:
            game.flag(*cell)
    for cell in np.argwhere(grid == 0):
        if rng.random() < clicked:
            game.reveal(*cell)
    return game


def spelled(view, hidden):
    return [[{fm.HIDDEN: hidden, fm.FLAG: "F"}.get(n, n) for n in row] for row in view.tolist()]


def outcome(text, game, **options):
    """Give "equal", "refused" or "misread"."""
    try:
        position = fm.loads_position(text, game.mines, **options)
    except ValueError:
        return "refused"
    # Text cannot show a torus, nor hexagons unless it is drawn so.
    is_flat = "topology" not in options and position.topology == fm.Topology()
    is_equal = np.array_equal(position.view, game.view)
    return "equal" if is_equal and (is_flat or position.topology == game.topology) else "misread"


def by_render(rng, game):
    separators = [" ", " ", "  ", ",", ", ", ";", "\t", "|", " | ", ""]
    options = {
        "hidden": rng.choice(["-", "-", "?", "H", ".", "#", "x", "_", "-1", " ", "■"]),
        "zero": rng.choice(["0", "0", ".", " "]),
        "flag": rng.choice(["F", "F", "-2", "P"]),
        "separator": rng.choice(separators[: -1 if game.topology.neighbors == "hex" else None]),
    }
    options["zero"] = "0" if options["zero"] == options["hidden"] else options["zero"]
    text = fm.render(game.view, labels=bool(options["separator"]) and rng.random() < 0.5, **options)
    values = {"hidden": fm.HIDDEN, "zero": 0, "flag": fm.FLAG}
    return text, rng.choice([None, {options[name]: value for name, value in values.items()}])


def by_tabulate(rng, game):
    cols = game.view.shape[1]
    rows = rng.choice([game.view.tolist(), *(spelled(game.view, each) for each in "?-.#")])
    headers = rng.choice([(), (), "keys", range(1, cols + 1), "ABCDEFGHIJKLM"[:cols]])
    options = {"showindex": rng.random() < 0.5, "tablefmt": rng.choice(tabulate.tabulate_formats)}
    return tabulate.tabulate(rows, headers if headers == "keys" else list(headers), **options), None


def by_pandas(rng, game):
    view = np.asarray(game.view)
    frame = pandas.DataFrame(rng.choice([view, view * 1.0, spelled(view, "?"), spelled(view, "-")]))
    frame = rng.choice([frame, frame, frame.mask(view == fm.HIDDEN)])
    frame = rng.choice([frame, frame, frame.add_prefix("col"), frame.rename_axis("row")])
    edges = {"index": rng.random() < 0.6, "header": rng.random() < 0.6}
    writers = [
        lambda: frame.to_csv(sep=rng.choice(",;\t|"), **edges),
        lambda: frame.to_string(**edges),
        lambda: frame.to_markdown(index=edges["index"]),
        lambda: frame.reset_index().to_csv(**edges),
        lambda: frame.to_json(orient=rng.choice(["values", "split", "records", "columns"])),
        lambda: frame.to_string(line_width=30),
        lambda: frame.to_string(max_rows=4, max_cols=4),
        frame.to_html,
    ]
    return rng.choice(writers)(), None


@pytest.mark.parametrize("write", [by_render, by_tabulate, by_pandas])
def test_no_printout_is_misread(write):
    rng, outcomes = random.Random(31), []
    for _ in range(GAMES):
        game = played(rng, SIZES)
        for _ in range(12):
            text, symbols = write(rng, game)
            outcomes.append(outcome(text, game, symbols=symbols, topology=game.topology))
            assert outcomes[-1] != "misread", (text, symbols)
    assert outcomes.count("equal") > len(outcomes) / 3


def test_a_drawing_of_hexagons_is_never_read_as_squares():
    rng = random.Random(32)
    for _ in range(GAMES):
        game = played(rng, SIZES, ["hex"])
        for separator, labels in product([" ", "   ", ",", "\t", " | "], [False, True]):
            text = fm.render(game.view, separator=separator, labels=labels)
            assert outcome(text, game) == "refused", text
            text = fm.render(game.view, separator=separator, labels=labels, zero=" ")
            assert outcome(text, game, symbols={" ": 0}) == "refused", text


def test_the_defaults_load():
    rng = random.Random(33)
    for _ in range(GAMES):
        game = played(rng, SIZES + THIN)
        frame = pandas.DataFrame(np.asarray(game.view))
        texts = [game.render(), game.render(labels=True), frame.to_csv(), frame.to_markdown()]
        texts += [frame.to_string(), frame.to_json(orient="values")]
        if min(frame.shape) > 2 and fm.HIDDEN in game.view:
            style = rng.choice(TEXT_TABLES)
            texts += [tabulate.tabulate(rows) for rows in (game.view, spelled(game.view, "?"))]
            texts += [tabulate.tabulate(game.view, tablefmt=style)]
            texts += [tabulate.tabulate(frame, "keys", tablefmt=style)]
        for text in texts:
            assert outcome(text, game, topology=game.topology) == "equal", text


def test_the_fast_path_reads_as_the_others_do():
    def load(text):
        try:
            return fm.loads_position(text, 0).view.tolist()
        except ValueError:
            return None

    rng = np.random.default_rng(34)
    for _ in range(400):
        text = fm.render(rng.integers(rng.integers(-2, 1), 4, rng.integers(1, 5, 2)))
        assert load(text) == load(f"{text}\n\n# the end of it all"), text
