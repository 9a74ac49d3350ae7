"""Views and tables as HTML, for notebooks."""

from html import escape

from .._support.cells import View
from .palette import CELL_STYLES, LINES

_FONT = "font:bold 14px/1 sans-serif"

# The styles are inline, because notebooks have rules of their own for tables.
_CELLS = {
    value: f'<td style="width:22px;min-width:22px;height:22px;padding:0;text-align:center;'
    f'border:1px solid {LINES};color:{foreground};background:{background}">{symbol}</td>'
    for value, (symbol, foreground, background) in CELL_STYLES.items()
}
_HEXAGONS = {
    value: f'<span style="flex:none;width:24px;line-height:28px;margin-right:1px;text-align:center;'
    "clip-path:polygon(50% 0,100% 25%,100% 75%,50% 100%,0 75%,0 25%);"
    f'height:28px;color:{foreground};background:{background}">{symbol}</span>'
    for value, (symbol, foreground, background) in CELL_STYLES.items()
}


def boards(views: View, caption: str, is_hex: bool) -> str:
    drawn = "".join(map(_hexagons if is_hex else _squares, views.tolist()))
    row = f'<div style="display:flex;flex-wrap:wrap;gap:16px">{drawn}</div>'
    return f"<div>{row}<small>{escape(caption)}</small></div>"


def table(rows: list[list[str]], footer: str) -> str:
    """The first row has the names. It gets the notebook's own style for tables."""
    head = "".join(f"<th>{escape(name)}</th>" for name in rows[0])
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows[1:]
    )
    parts = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f"<div><table>{parts}</table><small>{footer}</small></div>"


def _squares(view: list[list[int]]) -> str:
    rows = "".join(f"<tr>{''.join(map(_CELLS.__getitem__, row))}</tr>" for row in view)
    return f'<table style="border-collapse:collapse;width:auto;{_FONT}">{rows}</table>'


def _hexagons(view: list[list[int]]) -> str:
    """Each row overlaps the points of the row above, and an odd one starts half a cell further."""
    rows = "".join(
        f'<div style="display:flex;margin:-6px 0 0 {12.5 * (r % 2)}px">'
        f"{''.join(map(_HEXAGONS.__getitem__, row))}</div>"
        for r, row in enumerate(view)
    )
    frame = f"width:max-content;padding:8px 2px 2px;background:{LINES}"
    return f'<div style="{frame};{_FONT}">{rows}</div>'
