"""Pictures of boards, risks, reasons, histograms and studies. They need the ``plot`` extra.

Each function draws on the matplotlib axes given as `ax`, or on a new figure, and returns
the axes.
"""

from .._support.extras import needs_extra

with needs_extra("plot"):
    from ._boards import board, risk, step
    from ._charts import histogram, study

__all__ = ["board", "histogram", "risk", "step", "study"]

for _name in __all__:  # `help` and pickles then name this module, and not a private one.
    globals()[_name].__module__ = __name__
