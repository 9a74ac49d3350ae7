from ...python.generating.repair import repair_grid as repair_grid
