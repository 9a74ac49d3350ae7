from ..python.sample import count_scores as count_scores
