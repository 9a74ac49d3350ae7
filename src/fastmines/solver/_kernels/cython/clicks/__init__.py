"""The exact fewest clicks. The README in the twin's folder explains the method."""
