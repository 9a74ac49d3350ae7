"""The docstrings, pages, example and benchmark that need PyTorch."""

import re
import sys

import pytest
import torch

import fastmines.sb3
from helpers import ROOT, python
from manual import PAGES, blocks_of, run_blocks, run_docstrings


@pytest.mark.usefixtures("backend")
def test_docstrings():
    run_docstrings(fastmines.sb3)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page, pytorch=True)], ids=lambda page: page.name
)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = blocks_of(page, pytorch=True)
    run_blocks(page, [(kind, code) for kind, code in blocks if not is_script(code)])


def is_script(code):
    return "__main__" in code or "init_process_group" in code


def save_script(word, folder, ending):
    """Write the block of the page on training that has this word, with more lines at its end."""
    blocks = blocks_of(ROOT / "docs" / "training.md", pytorch=True)
    (code,) = [code for _, code in blocks if is_script(code) and word in code]
    (folder / "script.py").write_text(code + ending, encoding="utf-8")
    return folder / "script.py"


def test_a_data_loader_gives_the_same_positions_with_any_workers(tmp_path):
    ending = """
    def load(**options):
        return [planes.numpy().tobytes() for planes, _ in DataLoader(Risks(), None, **options)]

    alone = load()
    print(len(set(alone)), alone == load(num_workers=2, multiprocessing_context="spawn"))
"""
    run = python(save_script("DataLoader", tmp_path, ending))
    assert run.stdout.split() == ["20", "True"], run.stderr


def test_two_ranks_share_weights_and_no_board(tmp_path):
    ending = f"""
weights = torch.cat([each.flatten() for each in net.parameters()])
torch.save([weights, torch.tensor(info["index"])], {str(tmp_path)!r} + f"/{{rank}}.pt")
"""
    script = save_script("init_process_group", tmp_path, ending)
    alone = {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {}
    options = "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"
    run = python("-m", "torch.distributed.run", *options, script, **alone)
    assert run.returncode == 0, run.stderr
    (weights, indices), (others, other_indices) = (torch.load(tmp_path / f"{k}.pt") for k in (0, 1))
    assert torch.equal(weights, others)
    assert torch.cat([indices, other_indices]).remainder(128).tolist() == list(range(128))
    assert indices.min() >= 128  # so each has dealt new boards


@pytest.mark.usefixtures("compiled")
def test_maskable_ppo_improves():
    run = python(ROOT / "examples" / "maskable_ppo.py", 10_000, OMP_NUM_THREADS="1")
    assert run.returncode == 0, run.stderr
    rates = [*map(float, re.findall(r"wins ([\d.]+)%", run.stdout))]
    for untrained, trained, solver in (rates[::2], rates[1::2]):  # the second on a larger board
        assert untrained + 5 < trained < solver


@pytest.mark.usefixtures("compiled")
def test_the_benchmark_runs_at_a_tiny_size(monkeypatch):
    monkeypatch.chdir(ROOT)
    run = python("-m", "bench", "--tiny", "sb3-step")
    assert run.stdout.endswith("with masks: ran\n"), run.stderr
