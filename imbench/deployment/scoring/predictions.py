"""The table that `imbench predict` makes: the ids, the label and the probabilities of each row."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from imbench.data.columns.cells import cell_strings, cell_text, matching
from imbench.data.columns.names import find, unique_names
from imbench.deployment.model import Model
from imbench.deployment.scoring.new_rows import NewRows
from imbench.errors import InputError
from imbench.escaping import spreadsheet_cell
from imbench.evaluation.outcome import Prediction
from imbench.outputs import PREDICTIONS, replacing

PREDICTION = "prediction"
Batch = tuple[pd.DataFrame, pd.DataFrame]


def predicted_batches(
    model: Model, rows: NewRows, ids: Sequence[str | int]
) -> Iterator[pd.DataFrame]:
    """A frame for each batch, with its index. `PREDICTION` is a category of the model's labels."""
    labels, score_columns = pd.Index(model.recipe.labels), _score_columns(model)
    for raw, features in _read_ahead((raw, rows.features(raw)) for raw in rows.batches()):
        columns = _ids(raw, ids, [PREDICTION, *score_columns])
        prediction = _predict(model, rows, raw, features)
        columns[PREDICTION] = pd.Categorical.from_codes(prediction.y_pred, labels)
        scores = prediction.score.T if prediction.score.ndim == 2 else [prediction.score]
        columns |= {name: scores[place] for name, place in score_columns.items()}
        yield pd.DataFrame(columns, index=raw.index, copy=False)


def _read_ahead(batches: Iterator[Batch]) -> Iterator[Batch]:
    """The next batch is read in a thread, while the estimator works on this one."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while (batch := coming.result()) is not None:
            coming = reader.submit(next, batches, None)
            yield batch


def _predict(model: Model, rows: NewRows, raw: pd.DataFrame, features: pd.DataFrame) -> Prediction:
    costs = rows.schema.row_costs(raw) if model.needs_costs else None
    return model.decision.apply(model.score_features(features), costs)


def _score_columns(model: Model) -> dict[str, int]:
    """Each column's place among the scores. Several classes stand in the order of `classes_`."""
    kind, labels = (
        "probability" if hasattr(model, "predict_proba") else "score",
        model.recipe.labels,
    )
    if len(labels) == 2:
        return {kind: 0}
    return {f"{kind}_{cell_text(label)}": labels.index(label) for label in model.classes_}


def _ids(
    raw: pd.DataFrame, references: Sequence[str | int], taken: Sequence[str]
) -> dict[str, pd.api.extensions.ExtensionArray]:
    names = unique_names(raw.columns)
    found = [find(reference, names, "id") for reference in references]
    for name in found:
        if name.casefold() in map(str.casefold, taken):
            raise InputError(
                f"The id column {name!r} has the name of a column of the predictions. Rename it."
            )
    return {name: raw.iloc[:, names.index(name)].array for name in found}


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
