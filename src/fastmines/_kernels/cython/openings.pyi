from ..python.openings import label_openings as label_openings
