"""Connected groups of cells: the statistics and the openings."""
