"""A game's review in words, for `fastmines review` and the terminal game."""

from collections import Counter
from typing import Any

from .. import Game, solver


def reviewed_moves(game: Game, **limit: int) -> list[dict[str, Any]]:
    """Return each move with its judgement, ready for JSON."""
    columns = (column.tolist() for column in solver.review(game, **limit).table().values())
    return [
        {"action": action, "row": row, "col": col, "verdict": verdict}
        | {"risk": risk, "least_risk": least, "logic": solver.Logic(level).name.lower()}
        for (action, row, col), verdict, risk, least, level in zip(
            game.moves, *columns, strict=True
        )
    ]


def describe(move: dict[str, Any]) -> str:
    line = "{action} {row},{col}: {verdict}".format_map(move)
    if move["logic"] != "guess":
        return line if move["verdict"] == "wasted" else f"{line} (logic: {move['logic']})"
    if move["risk"] == move["least_risk"] or (move["action"], move["least_risk"]) == ("flag", 0):
        return f"{line} (risk {move['risk']:.1%})"
    return f"{line} (risk {move['risk']:.1%}, least {move['least_risk']:.1%})"


def mistakes(moves: list[dict[str, Any]]) -> list[str]:
    """Describe the moves that took more risk than they had to."""
    return [describe(move) for move in moves if move["risk"] > move["least_risk"]]


def summary(moves: list[dict[str, Any]]) -> str:
    counts = Counter(move["verdict"] for move in moves)
    parts = [f"{verdict} {counts[verdict]}" for verdict in solver.Verdict if verdict in counts]
    return f"Moves: {', '.join(parts) or 'none'}."
