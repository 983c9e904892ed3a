"""A `TableSchema` as plain data. The names in it are a stored format, and outlive the classes'."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from imbench.data.columns.categories import Levels
from imbench.data.columns.cells import cell_text, exact_key, spelling_key, verbatim_key
from imbench.data.columns.dates import Dates
from imbench.data.columns.durations import Durations
from imbench.data.columns.inference import Kind
from imbench.data.columns.numeric import Numbers
from imbench.data.columns.scale import Scale
from imbench.data.labelling import Labelling
from imbench.data.profiles import Profile
from imbench.data.stakes import Amounts, Stakes
from imbench.data.versioning import RECORD_VERSION

if TYPE_CHECKING:
    from imbench.data.schema import TableSchema

Record = dict[str, Any]
_KINDS = {"numbers": Numbers, "dates": Dates, "durations": Durations, "categories": Levels}
_KEYS = {"any case": spelling_key, "same case": exact_key, "verbatim": verbatim_key}


def write(schema: "TableSchema") -> Record:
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


def read(record: Mapping[str, Any]) -> Record:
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
