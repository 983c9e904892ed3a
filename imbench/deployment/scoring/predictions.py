"""The table that `imbench predict` makes: the ids, the label and the probabilities of each row."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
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
    model: Model, rows: NewRows, ids: Sequence[str | int], reasons: int = 0
) -> Iterator[pd.DataFrame]:
    """A frame for each batch, with its index. `PREDICTION` is a category of the model's labels."""
    labels, score_columns = pd.Index(model.recipe.labels), _score_columns(model)
    if not 0 <= reasons <= (width := len(model.recipe.schema.kinds)):
        raise InputError(f"`reasons` must be from 0 to the model's {width} columns, not {reasons}.")
    reason_columns = [f"reason_{place + 1}" for place in range(reasons)]
    for raw, features in _read_ahead((raw, rows.features(raw)) for raw in rows.batches()):
        columns = _ids(raw, ids, [PREDICTION, *score_columns, *reason_columns])
        prediction = _predict(model, rows, raw, features)
        columns[PREDICTION] = pd.Categorical.from_codes(prediction.y_pred, labels)
        scores = prediction.score.T if prediction.score.ndim == 2 else [prediction.score]
        columns |= {name: scores[place] for name, place in score_columns.items()}
        if reasons:
            columns |= dict(
                zip(reason_columns, _reasons(model, features, prediction), strict=False)
            )
        yield pd.DataFrame(columns, index=raw.index, copy=False)


def _reasons(model: Model, features: pd.DataFrame, prediction: Prediction) -> np.ndarray:
    """By place and row: the columns that pull the row most toward its predicted label."""
    parts = model.explain_features(features, prediction.y_pred).to_numpy()[:, :-1]
    if prediction.score.ndim == 1:
        parts = np.where(prediction.y_pred[:, None], parts, -parts)
    return features.columns.to_numpy()[np.argsort(-parts.round(10), kind="stable").T]


def top_threshold(model: Model, rows: NewRows, count: int) -> float:
    """The threshold that flags at most so many of these rows. Rows that tie go together."""
    if count < 0 or len(model.recipe.labels) > 2:
        raise InputError("`top` needs two classes, and a number of rows from 0 up.")
    scores = [model.score_features(rows.features(raw)).score for raw in rows.batches()]
    descending = np.sort(np.concatenate(scores))[::-1]
    if count >= len(descending):
        return float(descending.min(initial=0))
    return float(np.nextafter(descending[count], np.inf))


def missed_budget(model: Model, flagged: float, rows: int) -> str:
    """In words, if the share of these rows that it flags is far from its review budget."""
    if not (budget := model.recipe.aim["review"] if model.recipe.aim else None) or not rows:
        return ""
    if abs(flagged - budget) <= max(budget / 4, 3 * sqrt(budget * (1 - budget) / rows)):
        return ""
    return (
        f"The threshold flags {flagged:.2%} of these rows, and so misses the review budget of "
        f"{100 * budget:g}%. To flag the top of a batch, use predict --top {round(budget * rows)}."
    )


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
            columns = {
                name: pa.array(column) if _is_score(name, batch) else _text(column)
                for name, column in batch.items()
            }
            # Arrow quotes all text or none.
            texts = (cells for name, cells in columns.items() if not _is_score(name, batch))
            quoting = "needed" if any(matching(text, r'[",\r\n]') for text in texts) else "none"
            options = arrow_csv.WriteOptions(include_header=False, quoting_style=quoting)
            arrow_csv.write_csv(pa.table(columns), file, options)
    return dict(counts)


def _is_score(name: str, batch: pd.DataFrame) -> bool:
    is_after_ids = batch.columns.get_loc(name) > batch.columns.get_loc(PREDICTION)
    return is_after_ids and batch[name].dtype.kind == "f"


def _header(names: Iterable[str]) -> bytes:
    csv.writer(line := StringIO()).writerow(map(spreadsheet_cell, names))
    return f"{line.getvalue()[:-2]}\n".encode()


def _text(column: pd.Series) -> pa.Array:
    text = cell_strings(column)
    # Most cells start with a letter or a digit, and are spared the trip through Python.
    is_odd = pc.invert(pc.utf8_is_alnum(pc.utf8_slice_codeunits(text, 0, 1))).fill_null(False)
    safe = pa.array(map(spreadsheet_cell, text.filter(is_odd).to_pylist()), text.type)
    return pc.replace_with_mask(text, is_odd, safe) if len(safe) else text
