"""Making no-guess grids and puzzles."""
