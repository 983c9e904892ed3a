"""Naming a table's columns, and finding the ones that a user refers to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from imbench.data.columns.cells import cell_text, exact_key, spelling_key
from imbench.errors import InputError, suggestion


def unique_names(header: Iterable[Any]) -> list[str]:
    """Tidied names, with blank and repeated ones completed as pandas does: ``a``, ``a.1``."""
    names = [tidy_name(cell) or f"Unnamed: {place}" for place, cell in enumerate(header)]
    taken, copies = set(names), dict.fromkeys(names, -1)
    for place, name in enumerate(names):
        copies[name] += 1
        if copies[name]:
            while f"{name}.{copies[name]}" in taken:
                copies[name] += 1
            names[place] = f"{name}.{copies[name]}"
            taken.add(names[place])
    return names


def tidy_name(cell: Any) -> str:
    """One header cell as text. The parts of a name in several levels are joined by a blank."""
    if isinstance(cell, tuple):
        parts = (tidy_name(part) for part in cell)
        return " ".join(part for part in parts if part and not part.startswith("Unnamed: "))
    return exact_key(cell_text(cell).lstrip("\ufeff"))


def find(reference: str | int, names: Sequence[str], role: str) -> str:
    """The column of this name, or else at this position."""
    found = _by_name(reference, names) if isinstance(reference, str) else None
    place = _by_position(reference, names) if found is None else found
    if place is not None:
        return names[place]
    if re.fullmatch(r"-?\d+", str(reference)):
        raise InputError(
            f"`{role}` is column {reference}, but there are {len(names)} columns: "
            f"0 to {len(names) - 1}, or -1 for the last."
        )
    is_uncut = any(re.search("[\t;|, ]", name) and str(reference) in name for name in names)
    hint = " If the columns were not told apart, name the `delimiter`." if is_uncut else ""
    raise InputError(
        f"`{role}` names the column {reference!r}, which is not there. "
        f"{suggestion(str(reference), names)}{hint}"
    )


def find_all(references: Iterable[str | int], names: Sequence[str], role: str) -> set[str]:
    """The columns that names, positions and inclusive ranges refer to."""
    found: set[str] = set()
    for reference in references:
        found.update(_range(str(reference), names) or [find(reference, names, role)])
    return found


def letters_to_number(letters: str) -> int:
    """A spreadsheet column's number: A is 1 and AA is 27."""
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(letters[::-1]))


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Start the message of an error in one column with that column's name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Column {name!r} {error}") from None


def _range(reference: str, names: Sequence[str]) -> Sequence[str]:
    if reference.count(":") != 1 or _by_name(reference, names) is not None:
        return []
    for locate in (_by_exact_name, _by_position, _by_letters):
        first, last = (locate(end.strip(), names) for end in reference.split(":"))
        if first is not None and last is not None:
            return names[min(first, last) : max(first, last) + 1]
    return []


def _by_exact_name(name: str, names: Sequence[str]) -> int | None:
    return names.index(name) if name in names else None


def _by_name(reference: str, names: Sequence[str]) -> int | None:
    name = tidy_name(reference)
    if name in names:
        return names.index(name)
    alike = [
        place for place, other in enumerate(names) if spelling_key(other) == spelling_key(name)
    ]
    return alike[0] if len(alike) == 1 else None


def _by_position(reference: str | int, names: Sequence[str]) -> int | None:
    if re.fullmatch(r"-?\d+", str(reference)) and -len(names) <= int(reference) < len(names):
        return int(reference) % len(names)
    return None


def _by_letters(letters: str, names: Sequence[str]) -> int | None:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        return None
    number = letters_to_number(letters)
    return number - 1 if number <= len(names) else None
