"""Results as a table, and two runs compared."""

from collections.abc import Iterator
from typing import Any

from .harness import OURS

Result = dict[str, Any]


def duration(seconds: float) -> str:
    """Write a time to three figures, in the unit that suits it."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def table(result: Result) -> Iterator[str]:
    yield f"\n{result['title']}"
    for name, times in result["times"].items():
        spread = times["median"] / times["best"] - 1
        relative = times["best"] / result["times"][OURS]["best"]
        yield (
            f"  {name:<26}{duration(times['best']):>10}/{result['unit']:<9}"
            f"median +{spread:<6.0%}{relative:>10.2f}x ours"
        )
    for name, value in result["extra"].items():
        if isinstance(value, float):
            yield f"  {name:<34}{value:.3f}"
    if result.get("needed"):
        verdict = "met" if result["ratio"] >= result["needed"] else "MISSED"
        target = f"needed {result['needed']}x" + f", aim {result['aim']}x" * bool(result["aim"])
        yield f"  {result['ratio']:.3g}x {result['peer']}: {target}: {verdict}"
    for limit in result.get("limits", ()):
        verdict = "met" if limit["multiple"] <= limit["needed"] else "MISSED"
        target = f"at most {limit['needed']}" + f", aim {limit['aim']}" * bool(limit["aim"])
        yield "  {name}: {multiple:.2f} times {base}: ".format(**limit) + f"{target}: {verdict}"


def regressions(old: list[Result], new: list[Result], tolerance: float) -> Iterator[str]:
    """Name what got slower: by its ratio where there is a peer, as that survives noise."""
    earlier = {result["title"]: result for result in old}
    for after in new:
        before = earlier.get(after["title"])
        if before is None:
            continue
        if "ratio" in before and "ratio" in after:
            slowdowns = {OURS: before["ratio"] / after["ratio"]}
        else:
            slowdowns = {
                name: times["best"] / before["times"][name]["best"]
                for name, times in after["times"].items()
                if name in before["times"]
            }
        for name, slowdown in slowdowns.items():
            if slowdown > 1 + tolerance:
                yield f"{after['title']}: {name} is {slowdown - 1:.0%} slower"
