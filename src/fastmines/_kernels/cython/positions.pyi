from ..python.positions import fit_views as fit_views
