"""Turning a column of labels into classes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from imbench.data.columns.categories import Levels, group_spellings, merged_note
from imbench.data.columns.cells import (
    FALSE,
    TRUE,
    as_text,
    cell_text,
    is_declared,
    matching,
    own_text,
    spelling_key,
    verbatim_key,
)
from imbench.data.columns.inference import ColumnReader
from imbench.data.labelling import LEFT_OUT, Labelling, find_label
from imbench.errors import MOST_NAMES_SHOWN, InputError

MOST_CLASSES = 120
# More different numbers than this, some of them fractions or very rare, measure a quantity.
MOST_GRADES = 20
FEWEST_GRADE_ROWS = 5
MERGE_OR_DROP = (
    "join classes with `merge` (--merge NEW=A,B), or leave them out with `drop_classes` "
    "(--drop-classes, once for each)"
)
# Signs, as in the grades A+ and A-, tell classes apart. These marks do not.
_STRAY_MARKS = re.compile(r"""^[,;:'"`\s]+|[.,;:'"`\s]+$|(?<=[^\W\d])[-_\s]+(?=[^\W\d])""")
_NUMBER = re.compile(r"[-+]?\d*(?P<fraction>[.,]\d+)?(e[-+]?\d+)?")


def require_two_classes(column: str, counts: Mapping[str, int]) -> None:
    if not counts:
        raise InputError(f"The target {column!r} has no values.")
    if len(counts) == 1:
        ((label, rows),) = counts.items()
        raise InputError(
            f"The target {column!r} has a single class: all {rows:,} labelled rows are "
            f"{label!r}. Two classes are needed."
        )


def require_several_classes(
    column: str, counts: Mapping[str, int], key: Callable[[str], str]
) -> None:
    """Refuse more than two labels unless each is plausibly a class of its own."""
    if fault := _not_classes(counts) or _stray_label(counts, key):
        commonest = dict(sorted(counts.items(), key=lambda pair: -pair[1]))
        raise InputError(
            f"The target {column!r} has {len(counts):,} labels: {with_rows(commonest)}. {fault} "
            "For two classes, name the positive labels with `positive` (--positive, once for each)."
        )


def with_rows(counts: Mapping[str, int]) -> str:
    """The first labels with their numbers of rows, for a message."""
    listed = [f"{label!r} ({rows:,})" for label, rows in list(counts.items())[:MOST_NAMES_SHOWN]]
    hidden = len(counts) - len(listed)
    return ", ".join(listed) + (f" and {hidden:,} more" if hidden else "")


def _not_classes(counts: Mapping[str, int]) -> str | None:
    numbers = [_NUMBER.fullmatch(spelling_key(label)) for label in counts]
    has_fractions = all(numbers) and any(number and number["fraction"] for number in numbers)
    has_rare_labels = min(counts.values()) < FEWEST_GRADE_ROWS
    is_many = len(counts) > MOST_GRADES
    if is_many and not has_fractions and 2 * len(counts) > sum(counts.values()):
        return "Most rows have a value of their own, as in an identifier. Check `target`."
    if all(numbers) and is_many + has_fractions + has_rare_labels >= 2:
        return (
            "It looks like a continuous quantity, and imbench predicts classes. Check `target`, "
            "or bin the values into classes first."
        )
    if len(counts) > MOST_CLASSES:
        return f"The limit is {MOST_CLASSES} classes: check `target`, or {MERGE_OR_DROP}."
    return None


def _stray_label(counts: Mapping[str, int], key: Callable[[str], str]) -> str | None:
    seen: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: -counts[label]):
        usual = seen.setdefault(_STRAY_MARKS.sub("", key(label)), label)
        if usual != label:
            return (
                f"{label!r} looks like a misspelling of {usual!r}: correct it, or {MERGE_OR_DROP}."
            )
    if single := {label: rows for label, rows in counts.items() if rows == 1}:
        return (
            f"One row is too few for a class, as with {with_rows(single)}: correct it, or "
            f"{MERGE_OR_DROP}."
        )
    return None


_BOOLEANS = {"true": True, "false": False}
# Up to this ratio of their sizes, neither class is the rare one. A sampler leaves them so.
NEARLY_BALANCED = 1.5


@dataclass(frozen=True, eq=False)
class Target:
    """The class code of every row, which is `LEFT_OUT` for some."""

    codes: np.ndarray
    labelling: Labelling
    notes: list[str]


def read_target(
    name: str, column: pd.Series, positive: Sequence[Any], reader: ColumnReader, weights: Any = None
) -> Target:
    """Drop and merge labels as asked. With `positive`, or two labels left, make two classes."""
    text = _label_text(column, reader)
    key, groups = spelling_key, group_spellings(text)
    # Declared classes may differ in case alone, but Yes, yes and no are still two.
    if is_declared(column) and len(groups) != 2 and any(len(group) > 1 for group in groups):
        key, groups = verbatim_key, group_spellings(text, verbatim_key)
    names = [group[0] for group in groups]
    places = Levels(tuple(names), key).encode(text).codes
    rows = np.bincount(places[places >= 0], minlength=len(names)).tolist()
    sizes = dict(zip(names, rows, strict=True))
    notes = merged_note(name, groups)
    if unlabelled := np.count_nonzero(places < 0):
        notes.append(f"Rows with no value in {name!r} ({unlabelled:,}) are left out.")
    if dropped := _find(name, reader.spec.drop_classes, names):
        listed = ", ".join(f"{label!r} ({sizes[label]:,})" for label in dropped)
        notes.append(f"The rows of these classes are left out: {listed}.")

    members = _merged(name, [label for label in names if label not in dropped], reader.spec.merge)
    counts = {label: sum(sizes[old] for old in olds) for label, olds in members.items()}
    require_two_classes(name, counts)
    originals = _originals(column, text, names) if reader.raw.typed else None
    values = dict(zip(members, _values(list(members), originals), strict=True))
    if positive or len(members) == 2:
        weighed = _weighed(members, names, places, weights) or counts
        chosen = _named(name, positive, counts) if positive else _rarer(weighed, notes)
        labels = _pair(values, chosen)
        class_of = {label: int(label in chosen) for label in members}
    else:
        require_several_classes(name, counts, key)
        order = sorted(members, key=values.__getitem__)
        labels = tuple(values[label] for label in order)
        class_of = {label: code for code, label in enumerate(order)}
    codes = dict.fromkeys(dropped, LEFT_OUT) | {
        spelling: class_of[label] for label, olds in members.items() for spelling in (label, *olds)
    }
    by_place = np.array([*(codes[label] for label in names), LEFT_OUT], dtype=np.int8)
    return Target(by_place[places], Labelling(name, labels, codes, reader.missing), notes)


def _find(column: str, wanted: Iterable[Any], names: Sequence[str]) -> list[str]:
    """The labels as the table spells them."""
    return list(dict.fromkeys(find_label(column, cell_text(label), names) for label in wanted))


def _merged(column: str, names: list[str], merge: Mapping[str, list[Any]]) -> dict[str, list[str]]:
    """The table's labels under each class's name. A new name may be one of the old."""
    spelled, new_names = {spelling_key(name): name for name in names}, dict[str, str]()
    for new, olds in merge.items():
        new = spelled.setdefault(spelling_key(new), new)
        for old in _find(column, olds, names):
            if new_names.setdefault(old, new) != new:
                raise InputError(f"`merge` puts {old!r} into {new_names[old]!r} and into {new!r}.")
    for new in new_names.values():
        if new_names.get(new, new) != new:
            raise InputError(f"`merge` makes a class {new!r}, but also merges that label away.")
    members: dict[str, list[str]] = {}
    for name in names:
        members.setdefault(new_names.get(name, name), []).append(name)
    return members


def _label_text(column: pd.Series, reader: ColumnReader) -> pa.Array:
    """In memory a gap is None or NaN, so ``NA`` is a class where others are such codes too."""
    text = own_text(column, reader.missing)
    others = text.drop_null().unique()
    are_codes = matching(others, "^[A-Z]{2,4}$") == len(others) > 0
    is_code = reader.raw.typed and are_codes and not {*others.to_pylist()} & {"YES", "NO", "BAD"}
    return as_text(column, reader.missing, ["NA"]) if is_code else text


def _weighed(
    members: Mapping[str, list[str]], names: list[str], places: np.ndarray, weights: Any
) -> dict[str, float]:
    """Each class's weight; none without numbers, which is refused where the weights are read."""
    if not isinstance(weights, np.ndarray):
        return {}
    totals = np.bincount(places[places >= 0], np.nan_to_num(weights[places >= 0]), len(names))
    return {new: sum(totals[names.index(old)] for old in olds) for new, olds in members.items()}


def _rarer(sizes: Mapping[str, float], notes: list[str]) -> list[str]:
    other, rarer = sorted(sizes, key=lambda label: -sizes[label])
    says_yes = {spelling_key(other), spelling_key(rarer)} <= {*TRUE, *FALSE, "-1"}
    if says_yes and spelling_key(other) in TRUE and sizes[other] <= NEARLY_BALANCED * sizes[rarer]:
        notes.append(f"The classes are nearly balanced; {other!r} is taken as positive.")
        return [other]
    if sizes[rarer] == sizes[other]:
        notes.append(f"Both classes are equally common; {rarer!r} is taken as positive.")
    return [rarer]


def _named(column: str, positive: Sequence[Any], counts: Mapping[str, int]) -> list[str]:
    chosen = _find(column, positive, list(counts))
    if len(chosen) == len(counts):
        raise InputError(f"Every label of {column!r} is named as positive, leaving a single class.")
    return chosen


def _values(names: list[str], originals: Mapping[str, Any] | None) -> list[Any]:
    """What a model predicts for each name. All are of one type, so that they can be sorted."""
    if originals is None:
        return _literals(names)
    if all(name in originals for name in names):
        values = [originals[name] for name in names]
        are_numbers = all(isinstance(value, int | float) for value in values)
        is_sortable = len(values) == 2 or are_numbers or len(set(map(type, values))) == 1
        return values if is_sortable else names
    return names if any(isinstance(old, str) for old in originals.values()) else _literals(names)


def _literals(names: list[str]) -> list[Any]:
    """Labels from a text file, as pandas would read them unless they are codes."""
    keys = [spelling_key(name) for name in names]
    if all(key in _BOOLEANS for key in keys):
        return [_BOOLEANS[key] for key in keys]
    if any(re.match(r"[-+]?(0\d|\d{19})", key) for key in keys):
        return names  # Codes, which would lose their zeros or their last digits.
    for pattern, convert in ((r"[-+]?\d{1,18}", int), (r"[-+]?\d*\.?\d+", float)):
        if all(re.fullmatch(pattern, key) for key in keys):
            values = [convert(key) for key in keys]
            return values if len(set(values)) == len(values) else names
    return names


def _originals(column: pd.Series, text: pa.Array, names: list[str]) -> dict[str, Any]:
    """Labels from a typed column, as the plain Python values that it holds."""
    values = column.iloc[pc.index_in(pa.array(names, text.type), text).to_numpy()].tolist()
    values = [value.item() if isinstance(value, np.generic) else value for value in values]
    values = [value.strip() if isinstance(value, str) else value for value in values]
    return dict(zip(names, values, strict=True))


def _pair(values: Mapping[str, Any], chosen: list[str]) -> tuple[Any, ...]:
    """The two labels; where a class joins several, both are described in text."""
    positives = [value for name, value in values.items() if name in chosen]
    negatives = [value for name, value in values.items() if name not in chosen]
    if len(values) == 2:
        return negatives[0], positives[0]
    positive = " or ".join(map(cell_text, positives))
    rest = f"not {positive}" if len(positives) == 1 else f"not ({positive})"
    return (cell_text(negatives[0]) if len(negatives) == 1 else rest), positive
