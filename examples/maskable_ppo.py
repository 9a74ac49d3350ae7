"""Train a small CNN with MaskablePPO, and find its win rate.

It needs sb3-contrib. The network gives each cell a logit from the cells around it, so what it
learns in one place serves in all.
"""

import argparse

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecMonitor
from torch import nn

import fastmines as fm
from fastmines import solver
from fastmines.sb3 import MinesweeperVecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", type=int, nargs="?", default=100_000, help="how long to train")
args = parser.parse_args()

ROWS, COLS, MINES = 5, 5, 3
PLANES, CHANNELS = 11, 16


class Network(nn.Module):
    """The logits and the critic's features, in the form of SB3's `MlpExtractor`."""

    latent_dim_pi, latent_dim_vf = ROWS * COLS, CHANNELS

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            nn.Unflatten(1, (PLANES, ROWS, COLS)),  # as SB3 has flattened the observation
            nn.Conv2d(PLANES, CHANNELS, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1),
            nn.ReLU(),
        )
        self.logits = nn.Sequential(nn.Conv2d(CHANNELS, 1, 1), nn.Flatten())

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.trunk(planes)
        return self.logits(features), features.mean(dim=(2, 3))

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


envs = VecMonitor(MinesweeperVecEnv(64, rows=ROWS, cols=COLS, mines=MINES, one_hot=True))
model = MaskablePPO(
    Policy, envs, learning_rate=3e-3, n_steps=16, batch_size=256, n_epochs=4, gamma=0.9, seed=1
)


def policy(views: np.ndarray, mines: int) -> np.ndarray:
    """Return the network's favourite hidden cell of each view, as (row, col)."""
    hidden = (views == fm.HIDDEN).reshape(len(views), -1)
    actions, _ = model.predict(fm.one_hot(views), action_masks=hidden, deterministic=True)
    return np.stack(np.divmod(actions, COLS), axis=1)


def report(name: str, **player) -> None:
    """Play the same 2,000 games to the end. Their seed is not the one that training had."""
    result = solver.win_rate(ROWS, COLS, MINES, 2000, seed=2, **player)
    print(f"{name} wins {result.wins / result.games:.1%}")


report("the untrained network", strategy=policy, batched=True, start=None)
model.learn(args.steps)
report("the trained network", strategy=policy, batched=True, start=None)
report("the solver", strategy="best")
