from ..python.zini import zini_grids as zini_grids
