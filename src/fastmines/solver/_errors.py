"""The solver's errors, worded once for both backends."""


class LimitError(RuntimeError):
    """The solver reached a limit that the caller can raise: `max_work` or `max_tries`."""

    __module__ = "fastmines.solver"


def too_much_work(max_work: int) -> LimitError:
    return LimitError(
        f"this position needs more than max_work={max_work} steps to solve exactly; "
        "raise max_work to allow more time and memory"
    )


def no_layout() -> ValueError:
    return ValueError("no layout of mines fits the view: its numbers contradict each other")


def wrong_total(mines: int) -> ValueError:
    return ValueError(f"the total of mines={mines} does not fit the view, though another would")
