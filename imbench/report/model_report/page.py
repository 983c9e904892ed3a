"""An evaluation as one HTML page, which needs no other file, no script and no network."""

from collections.abc import Iterator
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from imbench.data.columns.cells import cell_text
from imbench.deployment import drift
from imbench.deployment.description import rule_in_words
from imbench.deployment.explaining.coefficients import linear_members
from imbench.deployment.explaining.rules import has_rules
from imbench.deployment.model_file import versions_here
from imbench.deployment.scoring.evaluation import Evaluation
from imbench.deployment.scoring.importance import SHUFFLES
from imbench.evaluation import metrics
from imbench.report.model_report import summary
from imbench.report.model_report.curves import recall_within
from imbench.report.model_report.figures import ClassView, class_views, figure_sets
from imbench.report.site import formats

TOP_SHARES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


def report_page(evaluation: Evaluation, model_file: Path | None, rows_file: Path | None) -> str:
    environment = Environment(
        loader=PackageLoader("imbench.report.model_report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "score": formats.score,
        "signed": formats.signed,
        "significant": formats.significant,
        "percent": lambda share: f"{formats.percent(share)}%",
        "label": cell_text,
        "count": "{:,}".format,
    }
    model, views = evaluation.model, class_views(evaluation)
    files = {"Model file": model_file, "Rows file": rows_file}
    return environment.get_template("report.html").render(
        evaluation=evaluation,
        model=model,
        recipe=model.recipe,
        truth=evaluation.labelled.truth,
        rule=rule_in_words(model),
        versions=versions_here(model.recipe),
        files={role: (path.name, _digest(path)) for role, path in files.items() if path},
        classes=[_class_figures(view, evaluation) for view in views],
        top_rows=list(_top_rows(views[0], evaluation)),
        figure_sets=list(figure_sets(evaluation, views)),
        linear=list(linear_members(model, evaluation.labelled.features)),
        rules=model.rules() if any(has_rules(fits[0]) for fits in model.fits_) else None,
        summary=summary,
        drift=drift,
        shuffles=SHUFFLES,
    )


def _digest(path: Path) -> str:
    with path.expanduser().open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _class_figures(view: ClassView, evaluation: Evaluation) -> dict[str, Any]:
    rows = evaluation.labelled
    mean = np.average(view.score, weights=rows.truth.weights)
    return {
        "label": view.label,
        "rate": view.rate,
        "probability": mean if rows.prediction.score_kind == "probability" else None,
        "recall": float(metrics.recall(view.decided)),
        "precision": float(metrics.precision(view.decided)),
        "roc_auc": metrics.roc_auc(view.curve),
        "average_precision": metrics.average_precision(view.curve),
    }


def _top_rows(view: ClassView, evaluation: Evaluation) -> Iterator[tuple[float, ...]]:
    """Of two classes: the share of the rows reviewed, and its recall, precision and lift."""
    aim = evaluation.model.recipe.aim
    if evaluation.labelled.truth.n_classes == 2:
        shares = np.union1d(TOP_SHARES, [aim["review"]] if aim and aim["review"] else [])
        for share, recall in zip(shares, recall_within(view.curve, shares), strict=True):
            yield share, recall, recall * view.rate / share, recall / share
