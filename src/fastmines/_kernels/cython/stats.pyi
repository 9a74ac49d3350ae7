from ..python.stats import score_grids as score_grids
