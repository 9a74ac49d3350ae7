"""Train a small CNN with MaskablePPO on ever larger boards, and find its win rate.

It needs sb3-contrib. The network gives each cell a logit from the cells around it, so what it
learns in one place serves in all, and on a board of any size.
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

import fastmines as fm
from fastmines import solver
from fastmines.sb3 import MinesweeperVecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", type=int, nargs="?", default=100_000, help="how long to train")
args = parser.parse_args()

# Each stage of the curriculum keeps the boards of the one before.
SIZES = [(4, 4, 2), (5, 5, 3), (6, 6, 4)]
UNSEEN = (8, 8, 6)
PLANES, CHANNELS = 11, 16


class Planes(BaseFeaturesExtractor):
    """Hand on the observation as it is, where SB3's default would flatten it."""

    def __init__(self, observation_space) -> None:
        super().__init__(observation_space, features_dim=PLANES)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        return planes


class Network(nn.Module):
    """The logits and the critic's features, in the form of SB3's `MlpExtractor`."""

    latent_dim_pi, latent_dim_vf = 1, CHANNELS

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(PLANES, CHANNELS, 3, padding=1)
        self.second = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1)
        self.logits = nn.Sequential(nn.Conv2d(CHANNELS, 1, 1), nn.Flatten())

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        # A hole is 0 in every plane. Kept at 0, it looks just like what lies off the board.
        is_cell = planes.sum(dim=1, keepdim=True)
        features = self.first(planes).relu() * is_cell
        features = self.second(features).relu() * is_cell
        return self.logits(features), features.sum(dim=(2, 3)) / is_cell.sum(dim=(2, 3))

    def forward_actor(self, planes: torch.Tensor) -> torch.Tensor:
        return self(planes)[0]

    def forward_critic(self, planes: torch.Tensor) -> torch.Tensor:
        return self(planes)[1]


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Network()

    def _build(self, lr_schedule) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # A dense layer would have to learn each cell anew.


envs = MinesweeperVecEnv(64, sizes=SIZES, one_hot=True, monitor=True)
model = MaskablePPO(
    Policy,
    envs,
    policy_kwargs={"features_extractor_class": Planes},
    learning_rate=3e-3,
    n_steps=16,
    batch_size=256,
    n_epochs=4,
    gamma=0.9,
    seed=1,
)


@torch.no_grad()
def policy(views: np.ndarray, mines: int) -> np.ndarray:
    """Return the network's favourite hidden cell of each view, as (row, col)."""
    planes = torch.as_tensor(fm.one_hot(views), dtype=torch.float32, device=model.device)
    logits = model.policy.mlp_extractor.forward_actor(planes).cpu().numpy()
    logits[(views != fm.HIDDEN).reshape(logits.shape)] = -np.inf
    return np.stack(np.divmod(logits.argmax(axis=1), views.shape[2]), axis=1)


def report(name: str, **player) -> None:
    """Play the same 2,000 games of each size to the end. Training had another seed."""
    for rows, cols, mines in (SIZES[1], UNSEEN):
        result = solver.win_rate(rows, cols, mines, 2000, seed=2, **player)
        print(f"{name} wins {result.rate:.1%} of {rows}x{cols} with {mines} mines")


report("the untrained network", strategy=policy, batched=True, start=None)
for stage in range(1, len(SIZES) + 1):
    envs.set_sizes(SIZES[:stage])
    model.learn(args.steps // len(SIZES), reset_num_timesteps=False)
report("the trained network", strategy=policy, batched=True, start=None)
report("the solver", strategy="best")
