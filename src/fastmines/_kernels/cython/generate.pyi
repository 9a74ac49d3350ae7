from .._python.deal import deal_boards as deal_boards
from .._python.deal import quick_board as quick_board
