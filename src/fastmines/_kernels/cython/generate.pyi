from ..python.generate import generate_boards as generate_boards
