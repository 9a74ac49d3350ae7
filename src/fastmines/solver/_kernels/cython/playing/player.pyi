from .._python.player import first_solvable as first_solvable
from .._python.player import play_boards as play_boards
