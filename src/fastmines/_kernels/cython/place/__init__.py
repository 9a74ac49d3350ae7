"""Mine placement. Start with place.pyx."""
