"""Runs over many seeded boards: `study`, and what it shares with `sample_stats` and win rates."""
