"""Making grids that logic alone clears."""
