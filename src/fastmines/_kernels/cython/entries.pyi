from ..python.entries import count_array as count_array
from ..python.entries import fill_array as fill_array
from ..python.entries import generate_array as generate_array
from ..python.entries import generate_lists as generate_lists
from ..python.entries import score_array as score_array
