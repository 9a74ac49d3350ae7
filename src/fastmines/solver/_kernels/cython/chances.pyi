from ..python.chances import find_win_chances as find_win_chances
