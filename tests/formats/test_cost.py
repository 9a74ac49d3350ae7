"""Memory and work follow a file's size, whatever its shape. The times are in bench/files.py."""

import json
import sys
import tracemalloc

import numpy as np
import pytest

import fastmines as fm

pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.unsanitized]
N = 300_000
TITLE = "Minesweeper experiment, recorded automatically on 2024-01-05T10:00:00+00:00\n"
SHAPES = {
    "square": (lambda: ("0," * 999 + "1\n") * 1000, (1000, 1000)),
    "tall": (lambda: "0,1\r\n" * N, (N, 2)),
    "tall, CR": (lambda: "0,1\r" * N, (N, 2)),
    "wide": (lambda: "TRUE " * N, (1, N)),
    "numbered": (lambda: "1*1" * N, (1, 3 * N)),
    "comments": (lambda: "# note\n" * N + "0,1\n" + "# note\n" * N, (1, 2)),
    "titles": (lambda: TITLE * 30_000 + "0,1,0\n", (1, 3)),
    "labelled": (lambda: "".join(f"{k}{',FALSE' * 9}\n" for k in range(25_000)), (25_000, 9)),
    "batch": (lambda: "0 1\n1 0\n\n" * N, (N, 2, 2)),
    "a header each": (lambda: "2 3\n.*.\n...\n" * N, (N, 2, 3)),
    "a title each": (lambda: "".join(f"Game {k}\n..*\n...\n\n" for k in range(N)), (N, 2, 3)),
    "JSON": (lambda: json.dumps({"mineBoard": [[0, 1.0]] * N}), (N, 2)),
    "JSON Lines": (lambda: '{"mineBoard": [[0,1],[0,0]]}\r\n' * N + "\n", (N, 2, 2)),
}


@pytest.mark.parametrize("name", SHAPES)
def test_no_object_and_no_call_for_each_line_or_cell(file, name):
    make, shape = SHAPES[name]
    text, calls = make(), []
    assert fm.load(file("a", text)).shape == shape
    tracemalloc.start()
    try:
        fm.load("a")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    sys.setprofile(lambda *_: calls.append(None))
    try:
        fm.load("a")
    finally:
        sys.setprofile(None)
    assert peak < 6 * len(text)
    assert len(calls) < max(25_000, shape[0] // 4)


@pytest.mark.parametrize(
    ("old", "new"),
    [("", ""), ("1", "1.0"), ("1", "true"), ("1", "2"), ("1", "- 1"), ("1", "1 0"), ("1,", "1"),
     ("1", "[]"), ("1", '"1"'), ("], [", "] ["), ("]]", "]"), ("]]", "],]"), ("}", ', "x": 1}'),
     ("], [", "]\n["), (", [0, 0, 1]", ""), ("[1, 0, 0]", "[9, 1, 0]"), ("mineBoard", "board")],
)  # fmt: skip
@pytest.mark.parametrize("lines", ["?", "!\n?\n!\n", "?\r\n!\r\n", "!\n?", "?\n\n?\n"])
@pytest.mark.parametrize("frame", ['{"mineBoard": %s}', "%s"], ids=["object", "bare"])
def test_large_json_is_judged_as_small_json_is(file, frame, lines, old, new):
    def outcome(text):
        try:
            return fm.load(file("a.json", text)).tolist()
        except ValueError as error:
            return str(error).split("column")[0]

    good = frame % np.eye(3, dtype=int).tolist()
    text = lines.replace("!", good).replace("?", good.replace(old, new, 1))
    assert outcome(text.replace("[", "[" + " " * 5000, 1)) == outcome(text)


def test_a_fault_far_down_has_its_line(file):
    for last, message in [("0,z", ", cell 2: unknown"), ("0", ": ragged"), ("0,2", ", cell 2: 2")]:
        with pytest.raises(ValueError, match=f"line 50002{message}"):
            fm.load(file("a", "# note\n" + "0,1\n" * 50_000 + last))


def test_a_long_title_hides_no_row(read):
    title, rows = "Some more words\n" * 1000, "0,1,0\n0,0,0\n"
    assert read(title + rows + title) == ".*./..."
    for text, line in [
        (title + "0,oops,0\n" + rows, 1001),
        (rows + "0,oops,0\n" + title, 3),
        ("0,oops,0\n" * 1000 + rows, 1),
        (title + "0,1,0\n" + title + rows, 1002),
        ("".join(f"row{k},TRUE,FALSE,TRUE\n" for k in range(1000)) + title + rows, 1),
    ]:
        with pytest.raises(ValueError, match=rf"line {line}\b"):
            read(text)
