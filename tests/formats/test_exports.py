"""Whatever other programs write gives the array back or an error, and never another array."""

import csv
import io
import itertools
import random
import re

import numpy as np
import pytest

import fastmines as fm

pandas = pytest.importorskip("pandas")
pytestmark = [pytest.mark.usefixtures("compiled"), pytest.mark.unsanitized]
SEPARATORS = [",", ";", "\t", " "]
QUOTING = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]


def random_array(rng, is_view):
    rows, cols = (rng.choice([1, 2, 2, 3, 3, 4, 5, 12]) for _ in range(2))
    grid = fm.place_mines(rows, cols, rng.randint(0, rows * cols), seed=rng.getrandbits(32))
    if not is_view:
        return grid
    view = fm.make_board(grid).astype(np.int8)
    for cell in np.ndindex(view.shape):
        if grid[cell] or rng.random() < 0.3:
            view[cell] = fm.FLAG if rng.random() < 0.1 else fm.HIDDEN
    if view.shape == (2, 2) and view[0, 0] < 0:
        view[0, 1] = fm.HIDDEN  # or with a blank, it may be what pandas writes for a single cell
    return view


def as_any_type(rng, array):
    return array.astype(rng.choice([int, float] + [bool] * (array.dtype == np.uint8)))


def savetxt(array, **options):
    np.savetxt(stream := io.StringIO(), array, **options)
    return stream.getvalue()


def writer(rows, **options):
    csv.writer(stream := io.StringIO(), **options).writerows(rows)
    return stream.getvalue()


def by_pandas(rng, array, blank):
    frame = pandas.DataFrame(as_any_type(rng, array))
    if blank is not None:
        frame = frame.astype(rng.choice(["float", "Int64"])).mask(array == blank)
    names = rng.choice([None, None, "col", "ABCDEFGHIJKL", [f"{c}side" for c in "abcdefghijkl"]])
    if names:
        frame.columns = [f"col{c}" if names == "col" else names[c] for c in frame.columns]
    if rng.random() < 0.1:
        return frame.to_string(index=rng.random() < 0.5, header=rng.random() < 0.8)
    return frame.to_csv(
        sep=rng.choice(SEPARATORS),
        header=rng.random() < 0.6,
        index=rng.random() < 0.6,
        index_label=rng.choice([None, None, None, "row", False]),
        decimal=rng.choice(".,"),
        float_format=rng.choice([None, None, "%.2f", "%g"]),
        na_rep=rng.choice(["", "", "NA", "NaN"]),
        quoting=rng.choice(QUOTING),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )


def by_numpy(rng, array, _):
    return savetxt(
        array,
        fmt=rng.choice(["%.18e", "%d", "%3d", "%2d", "%.1f", "%5.2f", "%g"]),
        delimiter=rng.choice([*SEPARATORS, ", "]),
        header=rng.choice(["", "", "my board", "seed 1"]),
    )


def by_csv(rng, array, blank):
    rows = [["" if c == blank else c for c in row] for row in as_any_type(rng, array).tolist()]
    return writer(rows, delimiter=rng.choice(SEPARATORS), quoting=rng.choice(QUOTING))


def by_print(rng, array, _):
    array = as_any_type(rng, array)
    lines = "\n".join(map(str, rng.choice([array, array.tolist()])))
    spread = "\n".join(" ".join(map(str, row)) for row in array.tolist())
    return rng.choice([str(array), repr(array), str(array.tolist()), lines, spread])


def load(text, like, symbols=None):
    if like.dtype == np.uint8:
        return fm.loads(text, symbols=symbols)
    return fm.loads_position(text, 0, symbols=symbols).view


def is_what_we_write(text, array):
    """Whether `save` or `render` writes these rows for the array, perhaps below a title."""
    rows = [
        line.split()
        for line in text.splitlines()
        if not re.fullmatch('# .*|"?[a-z][a-z0 ]+"?', line)
    ]
    ours = [fm.render(array, separator=each) for each in " ,"]
    return "\n".join(map(" ".join, rows)) in ours


@pytest.mark.parametrize("is_view", [False, True], ids=["grid", "view"])
@pytest.mark.parametrize(
    ("write", "count"), [(by_pandas, 600), (by_numpy, 300), (by_csv, 500), (by_print, 300)]
)
def test_an_export_is_never_another_array(write, count, is_view):
    rng, loaded = random.Random(22), 0
    for _ in range(count):
        array = random_array(rng, is_view)
        blank = rng.choice([None, fm.HIDDEN if is_view else 0])
        text = write(rng, array, blank)
        for symbols in (None, {"": blank})[: 1 + (blank is not None)]:
            try:
                found = load(text, array, symbols)
            except ValueError:
                continue
            loaded += symbols is None
            assert np.array_equal(found, array) or is_what_we_write(text, found), (text, symbols)
    assert loaded > count // 3


@pytest.mark.parametrize("is_view", [False, True], ids=["grid", "view"])
@pytest.mark.parametrize("float_format", [None, "%.2f", "%.18e"])
def test_labels_may_count_in_floats(is_view, float_format):
    """They do in a pivot table of coordinates that were read as floats."""
    rng = random.Random(24)
    arrays = (random_array(rng, is_view) for _ in range(60))
    for array in (each for each in arrays if min(each.shape) > 2):
        rows, cols = (np.arange(length) + float(rng.randrange(2)) for length in array.shape)
        frame = pandas.DataFrame(as_any_type(rng, array), rows, cols)
        for header, index in itertools.product([False, True], repeat=2):
            text = frame.to_csv(header=header, index=index, float_format=float_format)
            assert np.array_equal(load(text, array), array), text


def test_floats_that_count_may_be_cells_on_another_shape():
    with pytest.raises(ValueError, match="may be cells or labels"):
        fm.loads_position("0.0,1.0,2.0\n0.0,-1.0,-1.0\n", 2, topology="hex")


def test_json_with_labels_is_refused_with_the_way_out():
    frame = pandas.DataFrame([[0, 1], [0, 0]])
    with pytest.raises(ValueError, match=r'to_json\(orient="values"\)'):
        fm.loads(frame.to_json())
    assert fm.loads(frame.to_json(orient="values")).tolist() == [[0, 1], [0, 0]]


def other_reading(view):
    """Give another view, and the options with which pandas writes for it what `csv` does here."""
    if view.shape[1] == 2 and not view[:, 1].any():
        return view[:, :1] * 1.0, {"header": False, "index": False, "sep": ";", "decimal": ","}
    if view[0, 0] == 0 and len(view) == 1 < view.size:
        return view[:, 1:], {"header": False}
    if view[0, 0] == 0 and view.shape[1] == 1 < view.size:
        return view[1:], {"index": False}
    return None


@pytest.mark.parametrize("rows", [[[0, 1, -1]], [[0], [1], [-1]], [[0, 0], [-1, 0]]])
def test_what_two_programs_write_for_different_views_is_refused(rows):
    view, text = np.int8(rows), writer(rows)
    other, options = other_reading(view)
    assert pandas.DataFrame(other).to_csv(lineterminator="\r\n", **options) == text
    with pytest.raises(ValueError, match=r"two readings: .* below a line `rows cols`"):
        load(text, view)
    assert np.array_equal(load("{} {}\n\n{}".format(*view.shape, text), view), view)


@pytest.mark.parametrize("is_view", [False, True], ids=["grid", "view"])
def test_every_export_with_default_arguments_loads(is_view):
    rng = random.Random(23)
    for _ in range(100):
        array = random_array(rng, is_view)
        typed = as_any_type(rng, array)
        frame = pandas.DataFrame(typed)
        texts = [frame.to_csv(), frame.to_string(), savetxt(typed), str(typed), repr(typed)]
        texts += [str(typed.tolist()), frame.mask(array == fm.HIDDEN).to_csv()]
        is_column = array.shape[1] == 1 and (array < 0).all()  # "-1" may be two packed cells.
        if not (is_view and (is_column or other_reading(array))):
            texts.append(writer(typed.tolist()))
        for text in texts:
            assert np.array_equal(load(text, array), array), text


@pytest.mark.parametrize("separator", ",;\t")
def test_every_small_sheet_with_blanks_for_zeros(separator):
    for shape in [(1, 3), (2, 2), (3, 1), (2, 3), (3, 2)]:
        for cells in itertools.product([0, 1], repeat=shape[0] * shape[1]):
            grid = np.reshape(cells, shape)
            text = writer([[cell or "" for cell in row] for row in grid], delimiter=separator)
            assert np.array_equal(fm.loads(text, symbols={"": 0}), grid), text
            if not grid.all():
                with pytest.raises(ValueError, match=r'empty.*symbols=\{"": 0\}'):
                    fm.loads(text)
