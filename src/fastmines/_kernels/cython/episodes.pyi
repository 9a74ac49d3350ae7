from ..python.episodes import Scorekeeper as Scorekeeper
from ..python.episodes import dicts_by_row as dicts_by_row
