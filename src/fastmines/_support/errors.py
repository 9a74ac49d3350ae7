"""The error that the solver raises and a study counts."""


class LimitError(RuntimeError):
    """The solver reached a limit (`max_work`, `max_tries`, or the width of `fewest_clicks`).

    Attributes
    ----------
    index : int or None
        The board's position in the call's batch. It is None for a single board, and where a
        batched strategy of your own met the limit.
    """

    __module__ = "fastmines"

    index: int | None = None
