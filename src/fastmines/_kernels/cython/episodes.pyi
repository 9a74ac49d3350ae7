from ..python.episodes import restart_games as restart_games
from ..python.episodes import settle_episodes as settle_episodes
