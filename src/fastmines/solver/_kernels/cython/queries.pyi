from ..python.queries import choose_move as choose_move
from ..python.queries import draw_grids as draw_grids
from ..python.queries import find_risks as find_risks
