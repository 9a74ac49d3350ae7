from ...python.reasoning.puzzles import drop_clues as drop_clues
