from ..python.shaped import count_shaped as count_shaped
from ..python.shaped import fill_shaped as fill_shaped
