from ..python.stats import score_shaped as score_shaped
