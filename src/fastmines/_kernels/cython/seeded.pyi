from ..python.generate import generate_boards as generate_boards
from ..python.place import place_mines as place_mines
