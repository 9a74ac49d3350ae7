"""Pictures of boards, risks, reasons, histograms and studies. They need the ``plot`` extra.

Each function draws on the matplotlib axes given as `ax`, or on a new figure, and returns
the axes.
"""

from .._support.extras import needs_extra

with needs_extra("plot"):
    from ._boards import board, risk, step
    from ._charts import histogram, study

__all__ = ["board", "histogram", "risk", "step", "study"]
