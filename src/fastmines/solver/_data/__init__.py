"""Data sets of positions."""
