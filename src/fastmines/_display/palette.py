"""How cells look, in plots, notebooks, the terminal and the environments' frames.

Colour never carries a meaning alone: each cell has a symbol too. Risk darkens steadily from
yellow to brown, and safety is blue, which stay apart in the common kinds of colour blindness.
"""

from typing import NamedTuple

from .._support.cells import FLAG, HIDDEN, HOLE, MINE


class CellStyle(NamedTuple):
    symbol: str
    foreground: str
    background: str


BLACK, WHITE = "#1a1a1a", "#ffffff"
OPEN, COVERED, LINES = "#f7f7f5", "#b4bcc6", "#dcdfe3"
ABSENT = "#4a4f57"  # a hole, which white would make an open cell with no number
BLUE = "#0b62a4"
RISK_RAMP = ("#fff8cf", "#fdd87d", "#ec7a1c", "#a83c06", "#54200a")

_NUMBER_COLORS = (BLUE, "#00735a", "#b84400", "#332288", "#882255", "#0f6f80", BLACK, "#666666")
CELL_STYLES = {
    0: CellStyle(" ", BLACK, OPEN),
    **{n: CellStyle(str(n), color, OPEN) for n, color in enumerate(_NUMBER_COLORS, 1)},
    MINE: CellStyle("✹", WHITE, RISK_RAMP[-1]),
    HIDDEN: CellStyle(" ", BLACK, COVERED),
    FLAG: CellStyle("⚑", RISK_RAMP[-1], COVERED),
    HOLE: CellStyle(" ", WHITE, ABSENT),
}
SAFE = CellStyle("✓", BLACK, "#7cc4f0")
CLUE = RISK_RAMP[1]  # behind a number that a step of reasoning rests on

# The environments' frames keep the classic game's colours, as agents may be trained on the pixels.
FRAME_OPEN, FRAME_COVERED, FRAME_MINE, FRAME_LINES = "#ebebeb", "#aab2be", "#eb5a50", "#787878"
FRAME_SYMBOL_COLORS = (  # The numbers from 1 to 8, then the mine.
    "#0000ff", "#008000", "#e00000", "#000080", "#800000", "#008080", "#000000", "#606060",
    "#000000",
)  # fmt: skip


def rgb(color: str) -> tuple[int, ...]:
    """Split "#rrggbb" into its three bytes."""
    return tuple(bytes.fromhex(color[1:]))


def risk_style(risk: float, flagged: bool = False) -> CellStyle:
    """Show a cell's chance of a mine in per cent, never rounding a doubt to a certainty."""
    if risk == 0:
        return SAFE
    if risk == 1:
        return CELL_STYLES[MINE]._replace(symbol=CELL_STYLES[FLAG if flagged else MINE].symbol)
    step, part = divmod(risk * (len(RISK_RAMP) - 1), 1)
    below, above = map(rgb, RISK_RAMP[int(step) : int(step) + 2])
    background = bytes(round(a + (b - a) * part) for a, b in zip(below, above, strict=True))
    percent = min(max(round(100 * risk), 1), 99)
    return CellStyle(str(percent), BLACK if risk < 0.62 else WHITE, f"#{background.hex()}")
