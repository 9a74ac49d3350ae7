"""The mapping from seed and index to layout, which is a stored format."""

import hashlib
import json
import pickle
from itertools import islice

import numpy as np
import pytest
from scipy import stats

import fastmines as fm
from fastmines._kernels.python import rng
from helpers import EXPERT, ROOT, on_both

GOLDEN = ROOT / "tests" / "golden"


@pytest.mark.usefixtures("backend", "vector_path")
@pytest.mark.parametrize("case", json.loads((GOLDEN / "layouts.json").read_text()))
def test_golden_layouts(case):
    """If this fails, mend the code. The file never changes, except to gain a case."""
    digest = hashlib.sha256(fm.place_mines(**case["arguments"])).hexdigest()
    assert digest.startswith(case["sha256"])


@pytest.mark.usefixtures("compiled", "vector_path")
@pytest.mark.parametrize("case", json.loads((GOLDEN / "layouts.json").read_text()))
def test_golden_layouts_within_a_batch(case):
    index, size = case["arguments"].get("index", 0), case["arguments"].get("size", 1)
    before = min(index, 15)
    batch = fm.place_mines(**case["arguments"] | {"index": index - before, "size": size + 15})
    assert hashlib.sha256(batch[before : before + size]).hexdigest().startswith(case["sha256"])


@pytest.mark.usefixtures("backend")
def test_golden_pickles():
    fresh, started, lost, batch = pickle.loads((GOLDEN / "version1.pickle").read_bytes())
    fresh.reveal(0, 0)
    assert (
        fresh.render() == started.render() == "0 1 - - - -\n0 1 1 - - -\n0 0 1 - - -\n0 0 1 - - F"
    )
    assert (lost.status, lost.render(), lost.seed) == (fm.Status.LOST, "- 9 -", None)
    replayed = fm.GameBatch(2, 2, 4, 2, seed=1)
    replayed.step([0, 7])
    replayed.reset([0])
    assert np.array_equal(batch.step([3, 0]).opened, replayed.step([3, 0]).opened)
    assert np.array_equal(batch.view, replayed.view)


def test_sfc64_against_numpy():
    state = [0xDEADBEEF, 2**64 - 1, 0x0123456789ABCDEF]
    numpys = np.random.SFC64()
    numpys.state = numpys.state | {"state": {"state": np.array([*state, 1], np.uint64)}}
    assert list(islice(rng.sfc64(*state), 1000)) == numpys.random_raw(1000).tolist()


def test_splitmix64_known_answers():
    outputs = [rng.splitmix64(k * 0x9E3779B97F4A7C15) for k in range(3)]
    assert outputs == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_a_biased_word_is_rejected():
    # 2**64 % 3 is 1, so of all words 0 alone must go.
    assert rng.draw(iter([0, 2**64 - 1]), [2]) == [2]
    assert rng.draw(iter([1, 2**64 - 1]), [2]) == [0]


def test_the_backends_reject_the_same_words(monkeypatch):
    words = []
    open_stream = rng.open_stream
    monkeypatch.setattr(
        "fastmines._kernels.python.place.open_stream",
        lambda *key: (words.append(word) or word for word in open_stream(*key)),
    )
    np.testing.assert_equal(*on_both(lambda: fm.place_mines(128, 128, 8000, seed=1, size=5)))
    assert len(words) > 5 * 8000 // 4


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("rows", "cols", "mines", "size"), [(*EXPERT, 200_000), (129, 128, 3300, 3000)]
)
def test_consecutive_indices_have_no_bias_or_correlation(rows, cols, mines, size):
    cells, chance = rows * cols, mines / (rows * cols)
    grids = fm.place_mines(rows, cols, mines, seed=0, size=size).reshape(size, cells)
    excess = grids.sum(axis=0, dtype=np.int64) - size * chance
    statistic = (excess**2).sum() / (size * chance * (1 - chance)) * (cells - 1) / cells
    assert 1e-4 < stats.chi2.sf(statistic, cells - 1) < 1 - 1e-4

    overlap = stats.hypergeom(cells, mines, mines)
    for lag in (1, 2, 64):
        shared = (grids[lag:] & grids[:-lag]).sum(axis=1, dtype=np.int64)
        assert abs(shared.mean() - overlap.mean()) < 4 * overlap.std() / size**0.5
        assert abs(shared.var() / overlap.var() - 1) < 4 * (2 / size) ** 0.5
