"""The report's figures, as SVG to stand inside the page. The page holds their legends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from imbench.data.columns.cells import cell_text
from imbench.data.truth import Truth
from imbench.deployment.scoring.evaluation import Evaluation
from imbench.evaluation import metrics
from imbench.evaluation.counts import Counts, Curve, share
from imbench.report.model_report import curves
from imbench.report.paper.canvas import COLOURS, GREY, styled

REFERENCE: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 0.8, "zorder": 1}
# Text stays text, and the same figure gives the same bytes.
SVG_STYLE: dict[Any, str] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "imbench",
    "font.family": "sans-serif",
}


@dataclass(frozen=True, eq=False)
class ClassView:
    """One class against the rest."""

    code: int
    label: str
    colour: str
    is_class: np.ndarray
    score: np.ndarray
    curve: Curve
    decided: Counts

    @property
    def rate(self) -> float:
        return self.curve.tp[-1] / (self.curve.tp[-1] + self.curve.fp[-1])


def class_views(evaluation: Evaluation) -> list[ClassView]:
    """The positive class or, of several, each one that occurs among the rows."""
    truth, prediction = evaluation.labelled.truth, evaluation.labelled.prediction
    views: list[ClassView] = []
    for code in [1] if truth.n_classes == 2 else range(truth.n_classes):
        is_class = truth.y == code
        score = prediction.score if truth.n_classes == 2 else prediction.score[:, code]
        curve = Curve.of(is_class, score, truth.weights)
        if curve.tp[-1] > 0:
            alone = Truth(is_class.astype(np.int8), weights=truth.weights)
            decided = Counts.of(alone, prediction.y_pred == code)
            label, colour = evaluation.model.recipe.labels[code], COLOURS[len(views) % len(COLOURS)]
            views.append(ClassView(code, cell_text(label), colour, is_class, score, curve, decided))
    return views


def figure_sets(
    evaluation: Evaluation, views: Sequence[ClassView]
) -> Iterator[tuple[Sequence[ClassView], dict[str, Markup]]]:
    """The figures by name, for as many classes at a time as there are colours."""
    drawers = {"roc": _roc, "precision": _precision, "lift": _lift}
    if evaluation.labelled.prediction.score_kind == "probability":
        drawers["calibration"] = _calibration
    drawers["cost"] = _cost_by_threshold if evaluation.flagged is not None else _cost_by_weight
    for start in range(0, len(views), len(COLOURS)):
        shown, drawn = views[start : start + len(COLOURS)], {}
        with styled(), rc_context(SVG_STYLE):
            for name, draw in drawers.items():
                figure = Figure((3.3, 2.7))
                axes = figure.add_axes((0.18, 0.16, 0.78, 0.8))
                axes.grid(color="#eeeeee")
                for view in shown:
                    draw(axes, view, evaluation)
                drawn[name] = _svg(figure)
        yield shown, drawn


def _roc(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    axes.plot([0, 1], [0, 1], **REFERENCE)
    axes.plot(*curves.roc(view.curve), color=view.colour)
    _mark(axes, view, 1 - metrics.specificity(view.decided), metrics.recall(view.decided))
    axes.set(xlabel="False positive rate", ylabel="Recall")


def _precision(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    axes.axhline(view.rate, **REFERENCE).set_color(view.colour)
    axes.step(*curves.precision_recall(view.curve), color=view.colour, where="pre")
    _mark(axes, view, metrics.recall(view.decided), metrics.precision(view.decided))
    axes.set(xlabel="Recall", ylabel="Precision", ylim=(-0.03, 1.03))


def _lift(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    axes.axhline(1, **REFERENCE)
    axes.plot(*curves.lift(view.curve), color=view.colour)
    flagged = view.decided.predicted[1] / view.decided.predicted.sum()
    _mark(axes, view, flagged, share(metrics.recall(view.decided), flagged))
    axes.set(xlabel="Share of the rows, from the highest score", ylabel="Lift")


def _calibration(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    points = curves.calibration(view.is_class, view.score, evaluation.labelled.truth.weights)
    axes.plot([0, np.max(points)], [0, np.max(points)], **REFERENCE)
    axes.plot(*points, color=view.colour, marker="s", markersize=3)
    axes.set(xlabel="Mean predicted probability", ylabel="Observed rate")


def _cost_by_threshold(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    thresholds, costs = curves.cost_by_threshold(evaluation.labelled.truth, view.score)
    axes.plot(thresholds, costs, color=view.colour)
    axes.axhline(own := evaluation.metrics["expected_cost"], **REFERENCE)
    if evaluation.model.threshold is not None:
        _mark(axes, view, evaluation.model.threshold, own)
    axes.set(xlabel="Threshold", ylabel="Cost per row", ylim=(0, None))


def _cost_by_weight(axes: Axes, view: ClassView, evaluation: Evaluation) -> None:
    rows, decision = evaluation.labelled, evaluation.model.decision
    points = curves.cost_by_weight(rows.truth, rows.prediction, decision, view.code)
    axes.plot(np.log10(points[0]), points[1], color=view.colour)
    axes.axhline(evaluation.metrics["expected_cost"], **REFERENCE)
    axes.set_xticks(range(-2, 3), ["÷100", "÷10", "×1", "×10", "×100"])
    axes.set(xlabel="Change in the class's weight", ylabel="Cost per row")


def _mark(axes: Axes, view: ClassView, x: float | np.ndarray, y: float | np.ndarray) -> None:
    axes.plot(x, y, "o", color=view.colour, markeredgecolor="white", markersize=7, zorder=3)


def _svg(figure: Figure) -> Markup:
    """No user's text is in it."""
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(buffer := StringIO(), format="svg", metadata=metadata)
    width, height = 72 * figure.get_size_inches()
    body = buffer.getvalue().partition("<svg")[2].partition(">")[2]
    return Markup(f'<svg viewBox="0 0 {width:g} {height:g}">{body}')
