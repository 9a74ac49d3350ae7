from ..python.queries import choose_move as choose_move
from ..python.queries import draw_grids as draw_grids
from ..python.queries import find_risks as find_risks
from ..python.queries import has_layout as has_layout
from ..python.queries import list_totals as list_totals
