"""Logic by levels: its steps with their reasons, and puzzles."""
