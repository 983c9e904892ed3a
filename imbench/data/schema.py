"""Reading new rows exactly as a dataset's own were."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from imbench.data.arrays import as_frame
from imbench.data.columns.categories import NUMBER, Levels
from imbench.data.columns.cells import cell_text, exact_key, spelling_key, verbatim_key
from imbench.data.columns.dates import Dates
from imbench.data.columns.durations import Durations
from imbench.data.columns.inference import Kind
from imbench.data.columns.names import blaming
from imbench.data.columns.numeric import Numbers
from imbench.data.columns.scale import Scale
from imbench.data.labelling import LEFT_OUT, Labelling
from imbench.data.matching import are_positions, names_by_position, places_by_name
from imbench.data.profiles import Profile
from imbench.data.spec import DatasetSpec
from imbench.data.stakes import Amounts, Stakes
from imbench.data.truth import Truth
from imbench.data.versioning import RECORD_VERSION, reading_record
from imbench.errors import InputError, InputWarning
from imbench.options import FileOptions

Record = dict[str, Any]
# The names in a record are a stored format, and outlive the classes'.
_KINDS = {"numbers": Numbers, "dates": Dates, "durations": Durations, "categories": Levels}
_KEYS = {"any case": spelling_key, "same case": exact_key, "verbatim": verbatim_key}


def _record(schema: "TableSchema") -> Record:
    stakes, labelling, profiles = schema.stakes, schema.labelling, schema.profiles
    # Lists, since JSON promises no order for the keys of an object.
    return {
        "version": RECORD_VERSION,
        "features": [
            {
                "name": name,
                **_fields(kind),
                "profile": _fields(profiles[name]) if profiles else None,
            }
            for name, kind in schema.kinds.items()
        ],
        "header": list(schema.header),
        "target": labelling and _fields(labelling) | {"labels": plain_labels(labelling.labels)},
        "weight": _amounts_record(stakes.weight),
        "cost_matrix": None if stakes.cost_matrix is None else stakes.cost_matrix.tolist(),
        "cost_sources": [_amounts_record(source) for source in stakes.cost_sources],
        "reading": dict(schema.reading or {}),
    }


def _arguments_of_schema(record: Mapping[str, Any]) -> Record:
    """The arguments of `TableSchema`."""
    kinds, profiles = {}, {}
    for feature in map(dict, record["features"]):
        name, profile = feature.pop("name"), feature.pop("profile")
        kinds[name] = _kind(feature)
        if profile:
            profiles[name] = Profile(**_arguments(profile))
    matrix = record["cost_matrix"]
    stakes = Stakes(
        _amounts(record["weight"]),
        None if matrix is None else np.array(matrix, dtype=float),
        tuple(map(_amounts, record["cost_sources"])),
    )
    return {
        "kinds": kinds,
        "profiles": profiles or None,
        "header": tuple(record["header"]),
        "labelling": record["target"] and Labelling(**_arguments(record["target"])),
        "stakes": stakes,
        "reading": dict(record["reading"]),
    }


def _fields(part: Kind | Profile | Labelling) -> Record:
    fields = {n: list(v) if isinstance(v, tuple) else v for n, v in asdict(part).items()}
    if "key" in fields:
        fields["key"] = next(name for name, key in _KEYS.items() if key is fields["key"])
    kinds = [name for name, kind in _KINDS.items() if isinstance(part, kind)]
    return {"kind": kinds[0], **fields} if kinds else fields


def _arguments(fields: Mapping[str, Any]) -> Record:
    arguments = {n: tuple(v) if isinstance(v, list) else v for n, v in fields.items()}
    if "key" in fields:
        arguments["key"] = _KEYS[fields["key"]]
    if fields.get("scale"):
        arguments["scale"] = Scale(**fields["scale"])
    return arguments


def _kind(fields: Mapping[str, Any]) -> Any:
    arguments = _arguments(fields)
    return _KINDS[arguments.pop("kind")](**arguments)


def plain_labels(labels: tuple[Any, ...]) -> list[Any]:
    return [label if isinstance(label, str | int | float) else cell_text(label) for label in labels]


def _amounts_record(source: Amounts | float | None) -> Any:
    if isinstance(source, Amounts):
        return {"column": source.column, "numbers": _fields(source.kind)}
    return source


def _amounts(record: Any) -> Any:
    is_column = isinstance(record, Mapping)
    return Amounts(record["column"], _kind(record["numbers"])) if is_column else record


READING_OPTIONS = set(vars(FileOptions()))


@dataclass(frozen=True, eq=False)
class TableSchema:
    """The conventions of a training table. Models of the first release hold only `kinds`.

    Attributes
    ----------
    kinds, profiles
        By feature: how it is read, and what it was like.
    header
        The names of all the table's columns.
    reading
        Those of `READING_OPTIONS` that were given, and any code page that was recognised.
    """

    kinds: Mapping[str, Kind]
    profiles: Mapping[str, Profile] | None = None
    header: tuple[str, ...] = ()
    labelling: Labelling | None = None
    stakes: Stakes = Stakes()  # noqa: RUF009 (it is frozen, and old pickles need the default)
    reading: Mapping[str, Any] | None = None

    def apply(self, raw: Any, check: "RowCheck | None" = None) -> pd.DataFrame:
        """The features of new rows, typed and in order. Other columns are ignored.

        Each column in doubt raises an `InputWarning`. For an input in batches, pass one `check`
        with all of them, and ask it for its warnings at the end.
        """
        frame, own_check = self.select(raw, list(self.kinds)), check or RowCheck(self)
        typed = {}
        for name, kind in self.kinds.items():
            with blaming(name):
                typed[name] = kind.convert(frame[name], own_check.clues[name])
            if self.profiles:
                self.profiles[name].count(kind, typed[name], own_check.clues[name])
        if check is None:
            for message in own_check.warnings():
                warnings.warn(message, InputWarning, stacklevel=2)
        return pd.DataFrame(typed, index=frame.index, copy=False)

    def named(self, raw: Any) -> pd.DataFrame:
        """Any frame, array or records. Columns without names get the training table's."""
        frame = as_frame(raw)
        if isinstance(raw, Sequence) and not raw:
            return pd.DataFrame(columns=list(self.header or self.kinds))
        # A frame's or a file's numbered columns are in any order; an array's can only be in one.
        is_array = not hasattr(raw, "columns") and not any(map(str.isdigit, self.kinds))
        if are_positions(frame.columns) and self.labelling and (self._is_unnamed or is_array):
            layout = (self.header, self.labelling.column, list(self.kinds))
            frame = frame.set_axis(names_by_position(frame.shape[1], *layout), axis="columns")
        elif are_positions(frame.columns) and not any(map(str.isdigit, self.kinds)):
            raise InputError(
                "The new rows have no column names, but the training table had. Give a DataFrame "
                f"or a file with the columns {', '.join(map(repr, self.kinds))}."
            )
        return frame

    def select(self, raw: Any, names: Sequence[str]) -> pd.DataFrame:
        """These columns of any frame or array, untyped, under the training table's names."""
        frame = self.named(raw)
        places = places_by_name(names, frame.columns, self.header)
        return frame.iloc[:, list(places.values())].set_axis(list(places), axis="columns")

    @property
    def dtypes(self) -> dict[str, str]:
        return {n: "category" if isinstance(k, Levels) else "float" for n, k in self.kinds.items()}

    def row_costs(self, raw: Any) -> np.ndarray | None:
        """Each new row's cost as a false negative and a false positive, if they differ by row."""
        columns = self.stakes.cost_columns
        return self.stakes.row_costs(self.select(raw, columns)) if columns else None

    def truth(self, raw: Any) -> tuple[np.ndarray, Truth]:
        """The positions of the new rows that have a class, and their classes, weights and costs."""
        if self.labelling is None:
            raise InputError("This model does not record how its labels were read. Fit it again.")
        weight = [self.stakes.weight.column] if self.stakes.weight else []
        frame = self.select(raw, [self.labelling.column, *weight, *self.stakes.cost_columns])
        codes = self.labelling.read(frame[self.labelling.column])
        rows = np.flatnonzero(codes != LEFT_OUT)
        return rows, self.stakes.truth(frame.iloc[rows], codes[rows], len(self.labelling.labels))

    def file_spec(self, source: str, **options: Any) -> DatasetSpec:
        """How to read a file of new rows: by `options`, and else by what the file itself shows.

        Of the training file's layout, only the lack of a header carries over. Whether a column's
        value labels or its numbers count was decided at training.
        """
        kinds = self.kinds.items()
        levels = {name: kind.names for name, kind in kinds if isinstance(kind, Levels)}
        if self.labelling:
            levels[self.labelling.column] = tuple(self.labelling.codes)
        numbers = [name for name, kind in kinds if isinstance(kind, Numbers)]
        numbers += [n for n, own in levels.items() if own and all(map(NUMBER.fullmatch, own))]
        own: dict[str, Any] = {"categorical": list(levels), "numeric": numbers}
        if self._is_unnamed:
            own = {}
        if (self.reading or {}).get("header") is False:
            own["header"] = False
        return DatasetSpec.of(source=source, **(own | options))

    def written_with(self, *, decimal: str | None = None, day_first: bool | None = None) -> Self:
        """The schema for new rows whose decimal mark or order of day and month the user states."""

        def restated(kind: Any) -> Any:
            if isinstance(kind, Numbers) and decimal is not None:
                return replace(kind, mark=decimal, is_stated=True)
            if isinstance(kind, Dates) and day_first is not None:
                return replace(kind, day_first=day_first, is_order_known=True)
            return replace(kind, kind=restated(kind.kind)) if isinstance(kind, Amounts) else kind

        stakes = replace(
            self.stakes,
            weight=restated(self.stakes.weight),
            cost_sources=tuple(map(restated, self.stakes.cost_sources)),
        )
        return replace(self, kinds={n: restated(k) for n, k in self.kinds.items()}, stakes=stakes)

    def to_record(self) -> dict[str, Any]:
        """Plain, versioned data that is ready for JSON."""
        return _record(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        with reading_record(record, "schema"):
            return cls(**_arguments_of_schema(record))

    @property
    def _is_unnamed(self) -> bool:
        """Whether the training table's columns were only numbered, as an array's are."""
        if self.labelling is None:
            return False
        # Labels, groups and weights that came as arrays are appended under names.
        numbered = [name for name in self.header if name.isdigit()]
        return bool(numbered) and are_positions(numbered) and all(map(str.isdigit, self.kinds))


class RowCheck:
    """Gathers what is doubtful about new rows, over any number of batches."""

    def __init__(self, schema: TableSchema) -> None:
        self.schema = schema
        self.clues = {name: Counter[str]() for name in schema.kinds}

    def warnings(self) -> list[str]:
        """A message for each doubt about the rows so far, taken together. Each names its column."""
        found = []
        for name, clues in self.clues.items():
            doubts = list(self.schema.kinds[name].doubts(clues))
            if self.schema.profiles:
                doubts += self.schema.profiles[name].doubts(clues)
            found += [f"Column {name!r} {doubt}" for doubt in doubts]
        return found
