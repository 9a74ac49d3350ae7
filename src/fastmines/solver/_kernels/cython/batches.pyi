from ..python.batches import choose_batch_moves as choose_batch_moves
from ..python.batches import find_batch_risks as find_batch_risks
