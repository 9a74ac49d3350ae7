from ..python.episodes import EpisodeCore as EpisodeCore
