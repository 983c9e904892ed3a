"""The new rows that have a label, with the model's predictions for them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from imbench.data.columns.cells import cell_text
from imbench.data.columns.names import find, unique_names
from imbench.data.schema import TableSchema
from imbench.data.split_columns import read_groups
from imbench.data.truth import Truth
from imbench.deployment.model import Model
from imbench.deployment.scoring.new_rows import NewRows
from imbench.errors import InputError
from imbench.evaluation.outcome import Prediction, pooled


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """`left_out` counts the other rows: those without a label, or of a class that was dropped.

    `others` are the untyped columns that were asked for. `groups` follow the model's own.
    """

    features: pd.DataFrame
    truth: Truth
    prediction: Prediction
    left_out: int
    others: pd.DataFrame
    groups: np.ndarray | None

    @classmethod
    def read(cls, model: Model, rows: NewRows, wanted: Sequence[str | int] = ()) -> Self:
        frames, truths, predictions, others, keys, left_out = [], [], [], [], [], 0
        group = model.recipe.training.group if model.recipe.training else ()
        for raw in rows.batches():
            _require_target(rows.schema, raw)
            places, truth = rows.schema.truth(raw)
            left_out += len(raw) - len(places)
            if len(places):
                frames.append(features := rows.features(raw.iloc[places]))
                truths.append(truth)
                named = raw.iloc[places].set_axis(names := unique_names(raw), axis="columns")
                others.append(named[[*dict.fromkeys(find(each, names, "by") for each in wanted)]])
                with suppress(InputError):
                    keys += [rows.schema.select(named, group)] if group else []
                scored = model.score_features(features)
                predictions.append(model.decision.apply(scored, truth.row_costs))
        if not truths:
            raise InputError("No row has a label, so there is nothing to judge the model by.")
        truth = _joined_truth(truths)
        if len(present := np.flatnonzero(np.bincount(truth.y, truth.weights))) < 2:
            only = model.recipe.labels[present[0] if len(present) else truth.y[0]]
            rows_meant = "labelled rows" if truth.weights is None else "rows with any weight"
            raise InputError(
                f"All the {rows_meant} are of the class {cell_text(only)!r}. Judging a model "
                "takes rows of at least two classes; `imbench predict` takes any rows."
            )
        groups = read_groups(pd.concat(keys), allows_gaps=True) if keys else None
        features = _joined_frame(frames)
        return cls(features, truth, pooled(predictions), left_out, pd.concat(others), groups)

    def take(self, rows: np.ndarray) -> Self:
        """Without their columns."""
        own = self.prediction
        return replace(
            self,
            features=self.features.iloc[rows, :0],
            truth=self.truth.take(rows),
            prediction=replace(own, score=own.score[rows], y_pred=own.y_pred[rows]),
            groups=None if self.groups is None else self.groups[rows],
        )

    def doubts(self, model: Model) -> Iterator[str]:
        labels, training = model.recipe.labels, model.recipe.training
        if training and training.group and self.groups is None:
            named = " and ".join(map(repr, training.group))
            yield f"The rows lack the model's group column {named}, so intervals may be too narrow."
        if self.left_out:
            yield f"Rows without a label, or of a dropped class ({self.left_out:,}), are left out."
        sizes = np.bincount(self.truth.y, self.truth.weights, len(labels))
        by_label = zip(labels, sizes, strict=True)
        if absent := [repr(cell_text(label)) for label, size in by_label if not size]:
            yield f"No row is of the class {' or '.join(absent)}, so no recall of it is counted."


def _require_target(schema: TableSchema, raw: pd.DataFrame) -> None:
    if schema.labelling:
        schema.select(raw, list(schema.kinds))
        try:
            schema.select(raw, [schema.labelling.column])
        except InputError as error:
            raise InputError(
                f"{error} Judging a model takes the target column, with each row's true label; "
                "`imbench predict` takes rows without it."
            ) from None


def _joined_truth(parts: Sequence[Truth]) -> Truth:
    by_row = [name for name in ("y", "weights", "row_costs") if getattr(parts[0], name) is not None]
    joined: Any = {name: np.concatenate([getattr(part, name) for part in parts]) for name in by_row}
    return replace(parts[0], **joined)


def _joined_frame(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each batch has met other new categories, of which `pd.concat` would make plain text."""
    columns = {}
    for name, dtype in parts[0].dtypes.items():
        join = union_categoricals if isinstance(dtype, pd.CategoricalDtype) else np.concatenate
        columns[name] = join([part[name] for part in parts])
    return pd.DataFrame(columns, copy=False)
