"""The table that `imbench predict` makes: the ids, the label and the probabilities of each row."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.data.columns.names import find, unique_names
from imbench.deployment.model import Model
from imbench.deployment.scoring.new_rows import NewRows
from imbench.errors import InputError
from imbench.evaluation.outcome import Prediction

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
