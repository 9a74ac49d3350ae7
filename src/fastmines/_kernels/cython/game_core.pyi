from ..python.game_core import GameCore as GameCore
