from ...python.playing.player import first_solvable as first_solvable
from ...python.playing.player import play_games as play_games
