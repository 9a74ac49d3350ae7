from .._python.queries import choose_move as choose_move
from .._python.queries import draw_grids as draw_grids
from .._python.queries import find_risks as find_risks
