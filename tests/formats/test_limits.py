"""What we write loads at any size that we write. Other text has a lower limit."""

import io
import tracemalloc

import numpy as np
import pytest

import fastmines as fm
from fastmines._formats import files, link

pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.unsanitized]


@pytest.mark.parametrize("shape", [(30, 40), (1, 300), (300, 1)])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_our_own_text_passes_the_limit_for_text(file, monkeypatch, shape, end):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 100)
    batch = fm.place_mines(*shape, 50, seed=1, size=3)
    for name in ("a.txt", "a.csv", "a.tsv", "a.npy"):
        fm.save(name, batch[0])
        assert np.array_equal(fm.load(name), batch[0])
    for text in (
        fm.render(batch),
        fm.render(fm.make_board(batch)),
        fm.render(batch * fm.MINE, mine="*", zero=".", separator=""),
        "\n".join(map(link.dump, batch)),
    ):
        assert np.array_equal(fm.load(file("a", f"{text}\n".replace("\n", end))), batch)
    view = np.where(batch[0], fm.FLAG, fm.HIDDEN)
    fm.save_position("a.mine", view, 50)
    assert fm.load_position("a.mine") == fm.Position(view, 50)
    for text in ("My board\n" + fm.render(batch), fm.render(batch) + "\nThe end", "[0] " * 30):
        with pytest.raises(ValueError, match=r"too large: .* use \.npy"):
            fm.load(file("a", text))


@pytest.mark.parametrize("start", ["My board\n", "0,1,-1\n", "0 1\n" * 100 + "0.0 1.0\n"], ids=len)
def test_other_text_is_refused_before_it_is_read(file, start):
    with open(file("a", start), "r+b") as stream:  # noqa: PTH123
        stream.truncate(64 * 2**20 + 1)
    assert peak_memory(pytest.raises, ValueError, fm.load, "a") < 2**22


def test_an_endless_stream_is_refused():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"word " * size

    with pytest.raises(ValueError, match="64 MiB"):
        fm.load(Endless())


def peak_memory(function, *args):
    tracemalloc.start()
    try:
        function(*args)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("top", "part", "most"),
    [
        ("", "0,1\n", 6),
        ("", "0 1\n1 0\n\n", 6),
        ("# note\n", "0,1\r\n", 50),
        ("", "TRUE FALSE ", 50),
        ("", "2 3\n.*.\n...\n", 100),
        ("", '{"mineBoard": [[0,1],[0,0]]}\n', 50),
    ],
)
def test_memory_follows_the_size(top, part, most):
    fm.loads(top + part)
    text = top + part * (50_000 if most < 10 else 1000)
    assert peak_memory(fm.loads, text) < most * len(text)


def test_a_fault_far_down_has_its_line():
    for last, message in [
        ("0,z", ", cell 2: unknown"),
        ("0,0,0", ": ragged"),
        ("0,2", ", cell 2: '2'"),
    ]:
        with pytest.raises(ValueError, match=f"line 5002{message}"):
            fm.loads("# note\n" + "1,0\n" * 5000 + last)


def test_a_long_title_hides_no_row(read):
    title, rows = "Some more words\n" * 1000, "0,1,0\n0,0,0\n"
    assert read(title + rows + title) == ".*./..."
    for text, line in [
        (title + "0,oops,0\n" + rows, 1001),
        (rows + "0,oops,0\n" + title, 3),
        ("0,oops,0\n" * 1000 + rows, 1),
        (title + "0,1,0\n" + title + rows, 1002),
    ]:
        with pytest.raises(ValueError, match=rf"line {line}\b"):
            read(text)
