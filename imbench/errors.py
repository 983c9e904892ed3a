"""The error that bad input raises, and the wording shared by its messages."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_NAMES_SHOWN = 12


class InputError(ValueError):
    """Something the user supplied cannot be used; the message names the cause."""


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
