"""The kernels in plain Python: the specification, and the fallback without a compiler."""

from .arguments import as_grid, as_view, check_workers
from .entries import (
    check_game,
    count_array,
    fill_array,
    generate_array,
    generate_lists,
    score_array,
)
from .game.batch import BatchCore
from .game.episodes import EpisodeCore
from .game.observations import encode_views
from .game.positions import fit_view, fit_views
from .game.single import GameCore, new_game, resume_game
from .groups.openings import label_openings
from .groups.sample import count_scores
from .numbered import generate_boards
from .runtime import choose_vector_path
from .zini import zini_grids

__all__ = [
    "BatchCore",
    "EpisodeCore",
    "GameCore",
    "as_grid",
    "as_view",
    "check_game",
    "check_workers",
    "choose_vector_path",
    "count_array",
    "count_scores",
    "encode_views",
    "fill_array",
    "fit_view",
    "fit_views",
    "generate_array",
    "generate_boards",
    "generate_lists",
    "label_openings",
    "new_game",
    "resume_game",
    "score_array",
    "zini_grids",
]
