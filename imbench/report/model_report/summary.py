"""An evaluation for a terminal."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from imbench.data.columns.cells import cell_text
from imbench.deployment.description import estimate_lines, identity
from imbench.deployment.recipe import Estimates
from imbench.deployment.scoring.evaluation import Evaluation
from imbench.escaping import one_line

GROUP_FIGURES = {
    "flagged": "Flagged",
    "false_negative_rate": "Positives missed",
    "false_positive_rate": "Negatives flagged",
    "error_rate": "Errors",
    "calibration": "Predicted less seen",
    "roc_auc": "ROC AUC",
}


def summary_lines(evaluation: Evaluation) -> Iterator[str]:
    yield from (finding.text for finding in evaluation.findings)
    yield ""
    yield from identity(evaluation.model)
    yield f"On {evaluation.rows:,} labelled rows (95% intervals):"
    estimates: Estimates = {}
    for name, value in evaluation.metrics.items():
        low, high = evaluation.intervals.get(name, (None, None))
        estimates[name] = (value, low, high)
    yield from estimate_lines(estimates)
    yield from _lines(evaluation.confusion.rename(index=_name, columns=_name))
    if len(cut_offs := evaluation.cut_offs):
        yield from _lines(cut_offs, index=False, float_format="{:.4g}".format)
    for column in evaluation.by:
        yield from _lines(group_table(evaluation, column).rename(index=_name))
    if evaluation.against:
        yield from ("", "This model less the other one (95% intervals):")
        differences = evaluation.to_record()["against"].items()
        yield from estimate_lines({name: (*own.values(),) for name, own in differences})


def group_table(evaluation: Evaluation, column: str) -> pd.DataFrame:
    """As text, each figure with its interval."""

    def cell(own: dict[str, Any], name: str) -> str:
        shown = "{:.3f}" if name == "roc_auc" else "{:z.1%}"
        ends = " to ".join(map(shown.format, own["intervals"].get(name, ())))
        return shown.format(own[name]) + f" ({ends})" * bool(ends) if name in own else "–"

    groups = evaluation.by[column]
    table = {"Rows": [f"{own['rows']:,}" for own in groups.values()]}
    for name, title in GROUP_FIGURES.items():
        if any(name in own for own in groups.values()):
            table[title] = [cell(own, name) for own in groups.values()]
    return pd.DataFrame(table, pd.Index(list(groups), name=one_line(column)))


def _lines(table: pd.DataFrame, **options: Any) -> Iterator[str]:
    yield ""
    yield from (line.rstrip() for line in table.to_string(**options).splitlines())


def _name(label: object) -> str:
    return one_line(cell_text(label))
