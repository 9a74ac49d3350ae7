from ..python.place import place_mines as place_mines
