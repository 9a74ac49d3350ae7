from ..python.game_core import GameCore as GameCore
from ..python.game_core import resume_game as resume_game
from ..python.game_core import start_game as start_game
