"""`predict`, `evaluate` and `scorecard`: putting a model to use."""

import logging
import warnings
from collections.abc import Iterable, Sequence
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from sklearn.utils.validation import check_is_fitted

from imbench.data.listing import listed
from imbench.deployment.model import Model, load
from imbench.deployment.model_file import version_changes
from imbench.deployment.scoring.new_rows import NewRows
from imbench.deployment.scoring.predictions import (
    PREDICTION,
    missed_budget,
    predicted_batches,
    top_threshold,
    write_predictions,
)
from imbench.errors import InputError, InputWarning
from imbench.outputs import CARD, PREDICTIONS, REPORT, Kind, require_writable, write_text

if TYPE_CHECKING:
    from imbench.deployment.explaining.card import Card
    from imbench.deployment.scoring.evaluation import Evaluation
    from imbench.registry.discovery import PluginPaths

logger = logging.getLogger(__name__)
File = str | PathLike[str]
Columns = str | int | Sequence[str | int]


def predict(
    model: Any,
    table: Any,
    *,
    to: File | None = None,
    id: Columns = (),
    reasons: int = 0,
    top: int | None = None,
    **reading: Any,
) -> Any:
    """Each new row's predicted label and probability, in the order of the rows.

    Parameters
    ----------
    model
        A fitted model, or the path of its file.
    table
        A file, a data frame or an array.
    to
        A CSV file to write the predictions to, batch by batch, instead of returning them.
    id
        The columns to copy to the predictions.
    reasons
        How many columns to name for each row: those that pull it most toward its label.
    top
        Flag this many rows with the highest scores, whatever the threshold. Ties can make it fewer.
    **reading
        How the file is written: `sheet`, `header`, `delimiter`, `decimal`, `day_first`, `encoding`.
        Also `trust`, as for `load`, and a `threshold` in place of the model's.

    Returns
    -------
    DataFrame or dict
        The `id` columns, ``prediction`` and ``probability``, or ``probability_LABEL`` for each of
        several classes. Given `to`, how many rows got each label.

    Examples
    --------
    >>> import imbench
    >>> loans = {"debt": list(range(100)), "status": ["good"] * 80 + ["bad"] * 20}
    >>> model = imbench.fit(loans, target="status", methods="logistic", trials=1)
    >>> imbench.predict(model, {"name": ["a", "b"], "debt": [5, 95]}, id="name").round(1)
      name prediction  probability
    0    a       good          0.0
    1    b        bad          1.0
    """
    fitted, rows, target = _prepare(model, table, to, PREDICTIONS, reading)
    if top is not None:
        once_more = NewRows(fitted.recipe.schema, table, **reading)
        fitted = _with_threshold(fitted, top_threshold(fitted, once_more, top))

    def batches() -> Iterable[pd.DataFrame]:
        flagged = count = 0
        for batch in predicted_batches(fitted, rows, listed(id), reasons):
            flagged, count = flagged + int(batch[PREDICTION].cat.codes.sum()), count + len(batch)
            yield batch
        missed = missed_budget(fitted, flagged / max(count, 1), count) if top is None else ""
        # Before the file is in place, so that a warning that is made an error leaves none.
        _tell([*rows.notes, *filter(None, [missed])], rows.doubts())

    if target:
        return write_predictions(batches(), target)
    predictions = pd.concat(batches())
    predictions[PREDICTION] = fitted.labels_of(predictions[PREDICTION].cat.codes.to_numpy())
    return predictions


def evaluate(
    model: Any,
    table: Any,
    *,
    to: File | None = None,
    by: Columns = (),
    against: Any = None,
    plugin: "PluginPaths" = (),
    **reading: Any,
) -> "Evaluation":
    """How good a model is on new labelled rows, by its aim and by every other metric.

    Parameters
    ----------
    model, table, **reading
        As for `predict`. The table also holds the target, and any columns of weights and costs.
    to
        An HTML file for the report, which needs no other file and no network.
    by
        Columns to break the figures down by: their categories, bands of a number or months.
    against
        Another model, or its file, to compare this one with on the same rows.
    plugin
        Plugin files that add metrics.

    Returns
    -------
    Evaluation
        With `findings`, `metrics`, `intervals`, `by`, `against`, `cut_offs` and more.

    Examples
    --------
    >>> import imbench
    >>> loans = {"debt": list(range(100)), "status": ["good"] * 80 + ["bad"] * 20}
    >>> model = imbench.fit(loans, target="status", methods="logistic", trials=1)
    >>> new = {"debt": [5, 30, 90, 95], "status": ["good", "good", "bad", "bad"]}
    >>> imbench.evaluate(model, new).metrics["roc_auc"]
    1.0
    """
    # Imported here, so that `predict` starts without them.
    from imbench.deployment.scoring.evaluation import add_groups, add_rival, judge
    from imbench.deployment.scoring.labelled_rows import LabelledRows
    from imbench.registry.discovery import Registry

    metrics = Registry(plugin).metrics
    rival = None if against is None else _model(against, bool(reading.get("trust")))
    fitted, rows, target = _prepare(model, table, to, REPORT, reading)
    labelled = LabelledRows.read(fitted, rows, listed(by))
    evaluation = judge(fitted, labelled, metrics, [*rows.doubts(), *labelled.doubts(fitted)])
    add_groups(evaluation, rows)
    if rival:
        add_rival(evaluation, rival, its_rows := NewRows(rival.recipe.schema, table, **reading))
        evaluation.warnings.extend(f"For the other model: {doubt}" for doubt in its_rows.doubts())
    _tell(rows.notes, evaluation.warnings)
    # Loading has warned of these already.
    changes = version_changes(fitted.recipe.saved_with or {})
    evaluation.warnings.extend([*rows.notes, *filter(None, [changes])])
    if target:
        from imbench.report.model_report.page import report_page

        model_file = Path(model).expanduser() if isinstance(model, str | PathLike) else None
        write_text(target, REPORT, report_page(evaluation, model_file, rows.path))
    return evaluation


def scorecard(
    model: Any,
    *,
    to: File | None = None,
    base: float = 600,
    odds: float = 50,
    pdo: float = 20,
    trust: bool = False,
) -> "Card":
    """A model that is a sum over bins, as points for each bin. More points are safer.

    Parameters
    ----------
    model, trust
        As for `predict`.
    to
        A ``.csv`` file for the points, or a ``.sql`` file for one ``SELECT`` from ``applicants``.
    base, odds, pdo
        `base` points stand for `odds` negatives to one positive, and `pdo` more double the odds.

    Returns
    -------
    Card
        With `table()`, the `cut_off` at or below which a row is positive, and the `unused` columns.

    Examples
    --------
    >>> import imbench
    >>> loans = {"debt": list(range(100)), "status": ["good"] * 80 + ["bad"] * 20}
    >>> model = imbench.fit(loans, target="status", methods="scorecard", trials=1)
    >>> imbench.scorecard(model).table()["bin"].tolist()
    ['(-inf, 79]', '(79, inf)', 'missing', 'bad at or below']
    """
    from imbench.deployment.explaining.card import Card
    from imbench.deployment.explaining.card_sql import card_sql

    card = Card.of(_model(model, trust), base, odds, pdo)
    if to is not None:
        path = Path(to).expanduser()
        if path.suffix.lower() not in (".csv", ".sql"):
            raise InputError(f"A scorecard is written as .csv or .sql, and not as {path.name}.")
        write_text(path, CARD, card.csv() if path.suffix.lower() == ".csv" else card_sql(card))
    return card


def _model(model: Any, trust: bool) -> Model:
    is_file = isinstance(model, str | PathLike)
    fitted = load(model, trust=trust) if is_file else getattr(model, "model_", model)
    if not isinstance(fitted, Model):
        raise InputError(
            f"Give a fitted model of imbench or the path of its file, not {type(model).__name__}."
        )
    check_is_fitted(fitted)
    return fitted


def _with_threshold(model: Model, threshold: float) -> Model:
    return copy(model).set_params(threshold=threshold)


def _prepare(
    model: Any, table: Any, to: File | None, kind: Kind, reading: dict[str, Any]
) -> tuple[Model, NewRows, Path | None]:
    fitted = _model(model, bool(reading.pop("trust", False)))
    if (threshold := reading.pop("threshold", None)) is not None:
        fitted = _with_threshold(fitted, threshold)
    rows = NewRows(fitted.recipe.schema, table, **reading)
    target = None if to is None else Path(to).expanduser()
    if target:
        require_writable(target, kind, table=rows.path, model=model)
    return fitted, rows, target


def _tell(notes: Iterable[str], doubts: Iterable[str]) -> None:
    for note in notes:
        logger.warning("%s", note)
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=3)
