"""The exact fewest clicks. The README in this folder explains the method."""
