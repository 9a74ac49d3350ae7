from ..python.infos import dicts_by_row as dicts_by_row
from ..python.infos import scalars_of as scalars_of
