"""Games as episodes, for reinforcement learning. `gym` and `sb3` adapt this to their libraries."""
