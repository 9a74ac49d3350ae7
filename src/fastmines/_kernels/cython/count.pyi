from ..python.count import count_neighbors as count_neighbors
