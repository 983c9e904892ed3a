"""The errors that users and plugins meet, and the wording shared by their messages."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches

MOST_NAMES_SHOWN = 12


class InputError(ValueError):
    """Something the user supplied cannot be used; the message names the cause.

    Examples
    --------
    >>> import imbench
    >>> try:
    ...     imbench.run("qiuck")
    ... except imbench.InputError as error:
    ...     print(error)
    No suite or suite file 'qiuck'. Did you mean 'quick'?
    """


class InputWarning(UserWarning):
    """New rows are unlike the training table's, so a prediction may be wrong. Names the column.

    Examples
    --------
    To make a scoring job stop on one:

    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=InputWarning):
    ...     warnings.warn("The column 'age' is empty.", InputWarning)
    Traceback (most recent call last):
    imbench.errors.InputWarning: The column 'age' is empty.
    """


class NotApplicable(Exception):
    """A method or sampler raises this, with the reason, when it cannot work on the given rows.

    A job whose every trial raises it has not failed, and its method is left out of the ranking.

    Examples
    --------
    >>> def fit(X, y):
    ...     if sum(y) < 6:
    ...         raise NotApplicable("It needs six positives.")
    >>> fit([[0.0], [1.0]], [0, 1])
    Traceback (most recent call last):
    imbench.errors.NotApplicable: It needs six positives.
    """


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence pointing from a mistyped name to the nearest valid one."""
    by_folded = {str(candidate).casefold(): str(candidate) for candidate in valid}
    nearest = get_close_matches(str(name).casefold(), by_folded, n=1)
    if nearest:
        return f"Did you mean {by_folded[nearest[0]]!r}?"
    if not by_folded:
        return "There are none to choose from."
    names = sorted(by_folded.values())
    more = ", ..." if len(names) > MOST_NAMES_SHOWN else "."
    return f"Choose from: {', '.join(names[:MOST_NAMES_SHOWN])}{more}"


def unknown(kind: str, name: str, valid: Iterable[str]) -> InputError:
    return InputError(f"Unknown {kind} {name!r}. {suggestion(name, valid)}")


def describe_error(error: BaseException) -> str:
    """A one-line reason, then the traceback."""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}\n" + "".join(traceback.format_exception(error))
