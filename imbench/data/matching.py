"""Finding the training table's columns among those of new rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from imbench.data.columns.cells import spelling_key
from imbench.data.columns.names import tidy_name, unique_names
from imbench.errors import InputError

_SEPARATORS = re.compile(r"[\s_.-]+")


def places_by_name(
    wanted: Sequence[str], header: Iterable[Any], trained: Sequence[str]
) -> dict[str, int]:
    """The position of each wanted column. Case, blanks and underscores matter only in a tie."""
    written = [tidy_name(cell) for cell in header]
    names, copies, known = unique_names(written), Counter(written), {*trained, *wanted}
    exact = {name: place for place, name in enumerate(names)}
    spare: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        if name not in known:
            spare.setdefault(_loosely(written[place] or name), []).append(place)
    rivals = Counter(_loosely(name) for name in known if name not in exact)
    places = {}
    for name in wanted:
        alike = spare.get(_loosely(name), []) if rivals[_loosely(name)] == 1 else []
        found = [exact[name]] if name in exact else alike
        if len(found) > 1 or (copies[name] > 1 and f"{name}.1" not in known):
            raise InputError(f"The new rows have several columns named {name!r}. Keep only one.")
        if found:
            places[name] = found[0]
    if absent := [name for name in wanted if name not in places]:
        near = get_close_matches(absent[0], [name for name in names if name not in known], n=1)
        hint = f" If {near[0]!r} is {absent[0]!r}, rename it." if near else ""
        raise InputError(f"The new rows lack the columns {', '.join(map(repr, absent))}.{hint}")
    return places


def names_by_position(
    width: int, trained: Sequence[str], target: str, features: Sequence[str]
) -> list[str]:
    """What the columns of rows without names are, in the training table's order."""
    without_target = [name for name in trained if name != target]
    numbered = [name for name in trained if name.isdigit()]
    layouts = [list(features), without_target, *[numbered] * are_positions(numbered or [""])]
    for layout in layouts:
        if len(layout) == width:
            return layout
    widths = " or ".join(map(str, sorted({len(layout) for layout in layouts})))
    raise InputError(
        f"The new rows have {width} columns without names, but the model expects {widths}, in "
        "the training table's order."
    )


def are_positions(names: Iterable[Any]) -> bool:
    return all(tidy_name(name) == str(place) for place, name in enumerate(names))


def _loosely(name: str) -> str:
    return _SEPARATORS.sub("", spelling_key(name))
