from ..python.arguments import as_grid as as_grid
from ..python.arguments import as_view as as_view
from ..python.arguments import check_workers as check_workers
