"""The compiled kernels and their checked entries. `fastmines._kernels.python` specifies both."""

from .arguments import as_grid, as_view, check_workers
from .batch import BatchCore
from .cpu import choose_vector_path
from .entries import count_array, fill_array, generate_array, generate_lists, score_array
from .episodes import EpisodeCore
from .game_core import GameCore, resume_game, start_game
from .infos import dicts_by_row, scalars_of
from .observations import encode_views
from .openings import label_openings
from .positions import fit_views
from .sample import count_scores
from .seeded import generate_boards, place_mines
from .shaped import count_shaped, fill_shaped
from .stats import score_grids
from .stats_steps import score_shaped
from .zini import zini_grids

__all__ = [
    "BatchCore",
    "EpisodeCore",
    "GameCore",
    "as_grid",
    "as_view",
    "check_workers",
    "choose_vector_path",
    "count_array",
    "count_scores",
    "count_shaped",
    "dicts_by_row",
    "encode_views",
    "fill_array",
    "fill_shaped",
    "fit_views",
    "generate_array",
    "generate_boards",
    "generate_lists",
    "label_openings",
    "place_mines",
    "resume_game",
    "scalars_of",
    "score_array",
    "score_grids",
    "score_shaped",
    "start_game",
    "zini_grids",
]
