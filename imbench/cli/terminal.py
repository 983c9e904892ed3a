"""Tables for a terminal. Names and messages are printed as they are, never as markup."""

import math
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table

from imbench.escaping import one_line

if TYPE_CHECKING:
    import pandas as pd

    from imbench import Results

MAIN_METRICS = ["balanced_accuracy", "recall", "specificity", "roc_auc", "average_precision"]
TITLES = {
    "mean_rank": "mean\nrank",
    "balanced_accuracy": "balanced\naccuracy",
    "average_precision": "average\nprecision",
    "expected_cost": "expected\ncost",
    "fit_seconds": "fit\ntime",
    "predict_seconds": "predict\ntime",
}
# A table that is too wide runs over the edge: better than cutting names and numbers short.
UNLIMITED_WIDTH = 10_000


def print_results(results: "Results", against: str | None = None, **ranking: Any) -> None:
    board = results.leaderboard(**ranking)
    summary = results.summary(against=against, **ranking)
    suite, metric, variant = (board.attrs[name] for name in ("suite", "metric", "variant"))
    scored = [name for name in MAIN_METRICS if board[name].notna().any()]
    if "recall" not in scored and board["f1"].notna().any():
        scored.insert(1, "f1")
    metrics = dict.fromkeys([metric, *scored])
    columns = ["rank", "method", "mean_rank", *metrics, "failed", "fit_seconds", "predict_seconds"]
    table = _table()
    for column in columns:
        table.add_column(
            TITLES.get(column, one_line(column)), justify="left" if column == "method" else "right"
        )
    for row in board[columns].to_dict("records"):
        table.add_row(*(_cell(column, row[column]) for column in columns))
    print(one_line(f"{suite}: {variant} methods, ranked by {metric}"))
    _print_paragraph(results.aim)
    _console(UNLIMITED_WIDTH).print(table)
    print()
    for paragraph in [*board.attrs["notes"], summary, *_recalls(results, board)]:
        _print_paragraph(paragraph)


def _recalls(results: "Results", board: "pd.DataFrame") -> Iterator[str]:
    """On one table of several classes, the winner's recall of each."""
    scores = results.scores()
    if scores["dataset"].nunique() == 1 and board["rank"].notna().any():
        winner, variant = board["method"][0], board.attrs["variant"]
        own = scores[(scores["method"] == winner) & (scores["variant"] == variant)]
        columns = [c for c in scores if c.startswith("recall_") and c not in results.metrics]
        recalls = [f"{c.removeprefix('recall_')} {own[c].mean():.0%}" for c in columns]
        if recalls:
            yield f"Recall of {winner} by class: {', '.join(recalls)}."


def _print_paragraph(text: str) -> None:
    text = one_line(text)
    print(textwrap.fill(text, 80, break_on_hyphens=False) if _console().is_terminal else text)


def print_items(items: list[dict[str, Any]]) -> None:
    shown = ("family", "standing", "description", "citation", "unavailable")
    columns = [c for c in shown if any(item.get(c) for item in items)]
    table = _table()
    table.add_column("name", no_wrap=True)
    for column in columns:
        table.add_column(column, overflow="fold")
    for item in items:
        table.add_row(*(one_line(item[column]) for column in ["name", *columns]))
    _console(None if _console().is_terminal else UNLIMITED_WIDTH).print(table)


def _cell(column: str, value: Any) -> str:
    if not isinstance(value, float):
        return "-" if value is None else one_line(str(value))
    if math.isnan(value):
        return "-"
    if column.endswith("_seconds"):
        return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.1f} ms"
    return f"{value:.2f}" if column == "mean_rank" else f"{value:.3f}"


def _table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _console(width: int | None = None) -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=width)
