"""The compiled kernels and their checked entries. `fastmines._kernels.python` specifies both."""

from .common.runtime import choose_vector_path
from .entries.entries import (
    as_grid,
    as_view,
    check_game,
    check_workers,
    count_array,
    fill_array,
    generate_array,
    generate_lists,
    score_array,
)
from .game.game import (
    BatchCore,
    EpisodeCore,
    GameCore,
    encode_views,
    fit_view,
    fit_views,
    new_game,
    resume_game,
)
from .groups.groups import count_scores, label_openings
from .place.place import generate_boards
from .zini.zini import zini_grids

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
