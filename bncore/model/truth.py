"""Which of a node's states mean yes and no."""

from collections.abc import Sequence

TRUE = {"true", "t", "yes", "y", "1", "on", "present", "是", "真", "有"}
FALSE = {"false", "f", "no", "n", "0", "off", "absent", "否", "假", "无", "没有"}


def true_state(states: Sequence[str]) -> int | None:
    """Which state means "true", if these are the two states of a yes-or-no node."""
    words = [state.casefold() for state in states]
    if len(words) == 2 and TRUE & set(words) and FALSE & set(words):
        return int(words[1] in TRUE)
    return None


def off_state(states: Sequence[str]) -> int:
    """The state in which a cause does nothing: the one that says so, or else the last.

    >>> off_state(["no", "yes"]), off_state(["none", "mild", "severe"]), off_state(["a", "b"])
    (0, 0, 1)
    """
    off = (i for i, state in enumerate(states) if state.casefold() in {*FALSE, "none", "never"})
    return next(off, len(states) - 1)
