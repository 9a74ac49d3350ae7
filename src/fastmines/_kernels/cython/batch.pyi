from ..python.batch import step_games as step_games
