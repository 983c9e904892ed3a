"""Which columns of a table are the features, and which play another part."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from imbench.data.columns.cells import as_text, spelling_key
from imbench.data.columns.names import find, find_all, tidy_name, unique_names
from imbench.data.listing import listed
from imbench.data.readers.raw import RawTable
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError


@dataclass(frozen=True)
class Roles:
    """The tidied names of all columns, and of those in each role.

    Attributes
    ----------
    others
        By the option that names it: the column of weights, costs or baseline scores.
    splitting
        The columns that the splits follow, under ``group`` and ``time``.
    vouched_for
        The columns that the user has named under `also_feature`.
    """

    names: list[str]
    target: str
    others: dict[str, str]
    splitting: dict[str, list[str]]
    vouched_for: set[str]
    features: list[str]
    categorical: set[str]
    numeric: set[str]
    notes: list[str]


def assign_roles(raw: RawTable, spec: DatasetSpec) -> Roles:
    table, columns = raw.table, _Columns(raw)
    target = columns.target(table.target if spec.target is None else spec.target)
    costs = spec.costs.columns if spec.costs else {}
    named = {role: getattr(spec, role) for role in ("weight", "baseline")} | costs
    others = {role: columns.one(ref, role) for role, ref in named.items() if ref is not None}
    is_declared = (spec.group, spec.time) != (None, None) or spec.split == "random"
    splitting = {
        role: [columns.one(reference, role) for reference in references]
        for role in ("group", "time")
        if (references := listed(getattr(spec if is_declared else table, role)))
    }
    for role, names in ({role: [name] for role, name in others.items()} | splitting).items():
        if target in names:
            raise InputError(f"The target {target!r} cannot also be the `{role}` column.")

    also = columns.all(spec.also_feature, "also_feature")
    if target in also:
        raise InputError(f"`also_feature` names the target {target!r}.")
    kept = columns.all(spec.keep, "keep") or set(columns.names) - columns.all(table.drop, "drop")
    kept -= {*columns.all(spec.drop, "drop"), target}
    withheld = (kept - also) & set(others.values())
    kept = kept.difference(others.values(), *splitting.values()) | also
    features = [
        name
        for place, name in enumerate(columns.names)
        if name in kept and not _is_spacer(name, table.frame, place)
    ]
    if not features:
        raise InputError("No column is left to use as a feature.")
    notes = columns.renamed(features) + [
        f"Column {name!r} is not a feature. If it is known before the outcome, `also_feature` "
        "makes it one."
        for name in sorted(withheld)
    ]
    categorical = columns.all(spec.categorical, "categorical")
    numeric = columns.all(spec.numeric, "numeric")
    if both := sorted(categorical & numeric):
        raise InputError(f"Column {both[0]!r} is named under both `categorical` and `numeric`.")
    return Roles(
        columns.names, target, others, splitting, also, features, categorical, numeric, notes
    )


class _Columns:
    """Finds columns. An integer is a name where the header holds it, and else a position."""

    def __init__(self, raw: RawTable) -> None:
        header = raw.table.frame.columns
        self.names = unique_names(header)
        self.written = [tidy_name(cell) for cell in header]
        self.numbered = {
            tidy_name(cell) for cell in header if not (raw.typed and isinstance(cell, str))
        }

    def one(self, reference: str | int, role: str) -> str:
        return find(self._name_first(reference), self.names, role)

    def all(self, references: Iterable[str | int], role: str) -> set[str]:
        return find_all(map(self._name_first, references), self.names, role)

    def target(self, reference: str | int | None) -> str:
        if reference is None:
            raise InputError(
                "Name the column to predict with `target`: by name, or by position (-1 is the "
                "last)."
            )
        name = self.one(reference, "target")
        places = [place for place, written in enumerate(self.written) if written == name]
        if len(places) > 1 and spelling_key(str(reference)) == spelling_key(name):
            raise InputError(
                f"The target's name {name!r} is a duplicate: columns {places} all have it. "
                "Give `target` as a position, and `drop` any copy."
            )
        return name

    def renamed(self, features: list[str]) -> list[str]:
        pairs, used = zip(self.written, self.names, strict=True), set(features)
        renamed = [repr(new) for old, new in pairs if old and old != new and new in used]
        return [f"Duplicate column names are numbered: {', '.join(renamed)}."] if renamed else []

    def _name_first(self, reference: str | int) -> str | int:
        return str(reference) if str(reference) in self.numbered else reference


def _is_spacer(name: str, frame: pd.DataFrame, place: int) -> bool:
    return name.startswith("Unnamed: ") and as_text(frame.iloc[:, place]).null_count == len(frame)
