"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from imbench.data import limits
from imbench.data.readers.raw import RawTable
from imbench.data.readers.text import TextFile
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

_PART_ROWS = 5_000


def read_json_lines(file: TextFile, spec: DatasetSpec) -> RawTable:
    rows = _objects(file)
    names: dict[str, None] = {}
    parts: list[pd.DataFrame] = []
    while part := list(islice(rows, _PART_ROWS)):
        names.update((name, None) for row in part for name in row)
        limits.check_shape(_PART_ROWS * len(parts) + len(part), len(names))
        parts.append(pd.DataFrame(part, dtype=object))
    if not parts:
        raise InputError("It is empty.")
    frame = pd.concat(parts, ignore_index=True)
    return RawTable(Table(frame.apply(_typed)), typed=True)


def _objects(file: TextFile) -> Iterator[dict[str, Any]]:
    # The JSON readers of pandas and Arrow round long whole numbers, and guess at dates.
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"Line {number:,} is not a whole JSON object ({getattr(error, 'msg', error)}). "
                "JSON Lines has one object on each line."
            ) from None
        if not isinstance(row, dict):
            raise InputError(f"Line {number:,} is no JSON object. JSON Lines has one on each line.")
        yield row


def _typed(column: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(column)
    if kind in ("mixed", "mixed-integer"):  # Lists come as arrays, as they do from Arrow.
        return column.map(
            lambda cell: np.fromiter(cell, object) if isinstance(cell, list) else cell
        )
    types = {
        "integer": "Int64",
        "floating": float,
        "mixed-integer-float": float,
        "string": "string",
    }
    try:
        return column.astype(types.get(kind, object))
    except (OverflowError, TypeError):  # Whole numbers of more than 64 bits stay as they are.
        return column
