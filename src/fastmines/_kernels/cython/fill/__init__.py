"""The flood fill. Start with fill.pyx."""
