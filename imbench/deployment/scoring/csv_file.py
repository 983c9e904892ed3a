"""Predictions as a CSV file, written by Arrow a batch at a time."""

import csv
from collections import Counter
from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from imbench.data.columns.cells import cell_strings, matching
from imbench.deployment.scoring.predictions import PREDICTION
from imbench.errors import InputError
from imbench.escaping import spreadsheet_cell
from imbench.outputs import PREDICTIONS, replacing

_OTHER_FORMATS = {".xlsx", ".xls", ".ods", ".parquet", ".feather", ".json", ".jsonl", ".tsv"}
_PACKED = {".gz", ".zip", ".bz2", ".xz"}


def write_predictions(batches: Iterable[pd.DataFrame], path: Path) -> dict[Any, int]:
    """Returns how many rows got each label."""
    if path.suffix.lower() in _OTHER_FORMATS | _PACKED:
        raise InputError(f"Predictions are written as plain CSV, so do not name them {path.name}.")
    counts: Counter[Any] = Counter()
    with replacing(path, PREDICTIONS) as draft, draft.open("wb") as file:
        for batch in batches:
            if not file.tell():
                file.write(_header(batch.columns))
            counts.update(batch[PREDICTION].value_counts(sort=False).to_dict())
            first_score = batch.columns.get_loc(PREDICTION) + 1
            texts = [_text(column) for _, column in batch.iloc[:, :first_score].items()]
            scores = [pa.array(column) for _, column in batch.iloc[:, first_score:].items()]
            # Arrow quotes all text or none.
            quoting = "needed" if any(matching(text, r'[",\r\n]') for text in texts) else "none"
            options = arrow_csv.WriteOptions(include_header=False, quoting_style=quoting)
            arrow_csv.write_csv(pa.table(texts + scores, list(batch.columns)), file, options)
    return dict(counts)


def _header(names: Iterable[str]) -> bytes:
    csv.writer(line := StringIO()).writerow(map(spreadsheet_cell, names))
    return f"{line.getvalue()[:-2]}\n".encode()


def _text(column: pd.Series) -> pa.Array:
    text = cell_strings(column)
    # Most cells start with a letter or a digit, and are spared the trip through Python.
    is_odd = pc.invert(pc.utf8_is_alnum(pc.utf8_slice_codeunits(text, 0, 1))).fill_null(False)
    safe = pa.array(map(spreadsheet_cell, text.filter(is_odd).to_pylist()), text.type)
    return pc.replace_with_mask(text, is_odd, safe) if len(safe) else text
