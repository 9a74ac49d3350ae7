"""A view as an HTML table, for notebooks."""

from .._support.cells import View
from .palette import CELL_STYLES, LINES

_MAX_SIDE = 50  # a notebook stores its output, so of a larger board it gets a corner

# The styles are inline, because notebooks have rules of their own for tables.
_CELLS = {
    value: f'<td style="width:22px;min-width:22px;height:22px;padding:0;text-align:center;'
    f'border:1px solid {LINES};color:{foreground};background:{background}">{symbol}</td>'
    for value, (symbol, foreground, background) in CELL_STYLES.items()
}


def table(view: View, caption: str) -> str:
    corner = view[:_MAX_SIDE, :_MAX_SIDE]
    if corner.shape != view.shape:
        caption += " (the top left {}x{} is shown)".format(*corner.shape)
    rows = "".join(f"<tr>{''.join(map(_CELLS.__getitem__, row))}</tr>" for row in corner.tolist())
    return (
        '<div><table style="border-collapse:collapse;width:auto;font:bold 14px/1 sans-serif">'
        f"{rows}</table><small>{caption}</small></div>"
    )
