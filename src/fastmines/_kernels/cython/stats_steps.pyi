from ..python.shaped import score_shaped as score_shaped
