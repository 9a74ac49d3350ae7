from ..python.positions import encode_views as encode_views
from ..python.positions import fit_views as fit_views
