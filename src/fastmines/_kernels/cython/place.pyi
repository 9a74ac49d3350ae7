from .._python.place import place_mines as place_mines
