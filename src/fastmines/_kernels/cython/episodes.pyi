from .._python.episodes import restart_games as restart_games
from .._python.episodes import settle_episodes as settle_episodes
