from ..python.episodes import Scorekeeper as Scorekeeper
