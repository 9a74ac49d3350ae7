"""The exact fewest clicks. solver/_clicks/README.md explains the method."""
