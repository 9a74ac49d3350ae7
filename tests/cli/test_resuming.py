"""`--checkpoint`, and games that the solver cannot decide."""

import pytest

from fastmines import solver

SIZE = "--rows 5 --cols 5 --mines 5"


@pytest.mark.parametrize("command", ["winrate --strategy safest --games", "stats --count"])
def test_a_command_resumes_with_its_stored_seed(run, ask, command):
    seed = ask(f"{command} 5 {SIZE} --checkpoint run.sqlite")["seed"]
    longer = f"{command} 9 {SIZE}"
    assert ask(f"{longer} --checkpoint run.sqlite") == ask(f"{longer} --seed {seed}")
    for mistake in ("--checkpoint run.sqlite --seed 1", "--checkpoint board.txt", "--checkpoint ."):
        code, out, err = run(f"{longer} {mistake}")
        assert (code, out, err.count("\n")) == (1, "", 1)


def test_a_file_of_boards_has_no_checkpoint(run):
    assert "--checkpoint is for random boards" in run("stats board.txt --checkpoint run.sqlite")[2]


def test_undecided_games_are_reported(run, ask):
    command = f"winrate {SIZE} --games 20 --seed 1 --strategy safest --max-work 60"
    hard = solver.win_rate(5, 5, 5, 20, seed=1, strategy="safest", max_work=60).undecided
    assert ask(command)["undecided"] == list(hard)
    assert (
        f"\n{len(hard)} undecided, for want of a higher --max-work: index {hard[0]}"
        in run(command)[1]
    )
