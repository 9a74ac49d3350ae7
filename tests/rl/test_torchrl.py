"""The Gymnasium environments under TorchRL's wrapper, and their observations in PyTorch."""

import gymnasium
import pytest
import torch
from torchrl.envs import ActionMask, GymWrapper

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")

ID = "fastmines.gym:fastmines/Minesweeper-v1"
SETTINGS = {"rows": 4, "cols": 4, "mines": 1, "max_episode_steps": 5}


@pytest.mark.parametrize(("tensor_info", "topology"), [(False, None), (True, None), (False, "hex")])
@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("mode", ["single", "SameStep", "Disabled"])
def test_a_rollout_carries_the_info(mode, masked, tensor_info, topology):
    settings = SETTINGS | {"tensor_info": tensor_info, "topology": topology}
    if mode == "single":
        inner = gymnasium.make(ID, **settings)
    else:
        inner = gymnasium.make_vec(ID, 4, autoreset_mode=mode, **settings)
    env = GymWrapper(inner, categorical_action_encoding=True)
    if mode != "SameStep":  # for which TorchRL registers a reader itself
        env = env.auto_register_info_dict()
    if masked:
        env = env.append_transform(ActionMask())
    env.set_seed(1)
    torch.manual_seed(1)
    steps = env.rollout(60, break_when_any_done=False).reshape(-1)

    after = steps["next"]
    for side in (steps, after):
        assert torch.equal(side["action_mask"].bool(), side["observation"].flatten(1) == fm.HIDDEN)
    assert steps["action_mask"].dtype == (torch.bool if tensor_info else torch.int8)
    assert torch.equal(after["index"], steps["index"])
    assert len(steps["index"].unique()) > 10
    assert torch.equal(after["is_success"], after["reward"].flatten() > 1)
    assert after["is_success"].any()
    legal = steps["action_mask"][torch.arange(len(steps)), steps["action"]].bool()
    assert legal.all() == masked
    assert torch.equal(after["opened"] > 0, legal & (after["reward"].flatten() != -1))


@pytest.mark.parametrize("reads_info", [False, True])
def test_a_default_environment_rolls_out(reads_info):
    env = GymWrapper(gymnasium.make(ID))
    steps = (env.auto_register_info_dict() if reads_info else env).rollout(500)
    assert steps["next", "done"][-1]
    assert ("index" in steps) == reads_info


@pytest.mark.parametrize("copy", [True, False])
def test_pytorch_takes_observations_that_carry_a_topology(copy):
    envs = gymnasium.make_vec(ID, 4, topology="torus", start=(0, 0), copy=copy)
    views = envs.reset(seed=1)[0]
    assert isinstance(views, fm.TopologyArray)
    (collated,) = torch.utils.data.DataLoader(list(views), batch_size=4)
    for tensor in (torch.as_tensor(views), torch.from_numpy(views), collated):
        assert (tensor.dtype, tensor.tolist()) == (torch.int8, views.tolist())
