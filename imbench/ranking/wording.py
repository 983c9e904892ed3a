"""Lists and counts in plain English."""

from collections.abc import Iterable

MOST_NAMES_LISTED = 8


def listed(names: Iterable[str]) -> str:
    """``a, b and c``; a long list ends in ``and 5 more``."""
    items = list(names)
    if len(items) > MOST_NAMES_LISTED + 1:
        items[MOST_NAMES_LISTED:] = [f"{len(items) - MOST_NAMES_LISTED} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
