from ..python.flood import flood_fill as flood_fill
