from ..python.generate import generate_boards as generate_boards
from ..python.generate import quick_board as quick_board
