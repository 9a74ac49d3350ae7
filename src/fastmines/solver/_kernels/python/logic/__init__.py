"""What is known of a board, and what one clue or two settle, with no counting."""
