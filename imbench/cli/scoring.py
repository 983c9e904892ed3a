"""The commands that make and use a model: fit, predict, evaluate and scorecard."""

import json
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o
from imbench.errors import InputError
from imbench.escaping import one_line
from imbench.options import FitOptions, ScoringOptions
from imbench.outputs import MODEL, require_writable


@o.flags(FitOptions)
def fit(
    source: Annotated[str, Argument(metavar="FILE|RESULTS", help="A table, or a results folder.")],
    to: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    method: Annotated[str | None, Option(metavar="M", help="From results: not the best.")] = None,
    dataset: Annotated[str | None, Option(metavar="NAME", help="From results: which one.")] = None,
    **options: Any,
) -> None:
    """Make a model: the best that the time allows for a table, or the winner of a comparison."""
    is_results, of_results = Path(source).is_dir(), {"method": method, "dataset": dataset}
    for name, value in (options | {"plugin": None} if is_results else of_results).items():
        if value is not None:
            kind = "results, which have settled it" if is_results else "a table"
            raise InputError(f"--{name.replace('_', '-')} does not apply to {kind}.")
    require_writable(to.expanduser(), MODEL, table=source)
    try:
        if is_results:
            results = imbench.open_results(source, plugin=options["plugin"] or ())
            model = results.refit(method, dataset=dataset)
        else:
            model = imbench.fit(source, **options)
    except KeyboardInterrupt:
        print("Stopped before there was a model.", file=sys.stderr)
        raise Exit(130) from None
    from imbench.deployment.description import describe

    model.save(to)
    for line in describe(model):
        print(one_line(line))
    print(f"Saved. Next: imbench predict {shlex.quote(str(to))} FILE --to OUT.csv", file=sys.stderr)


Model = Annotated[Path, Argument(metavar="MODEL", help="A model file.")]
Rows = Annotated[Path, Argument(metavar="FILE", help="A table of new rows.")]


@o.flags(ScoringOptions)
def predict(
    model: Model,
    file: Rows,
    to: Annotated[Path, Option(metavar="OUT.csv", help="The file of predictions to write.")],
    id: Annotated[
        list[str] | None, Option(metavar="COL", help="A column to copy to it; repeatable.")
    ] = None,
    reasons: Annotated[int, Option(metavar="N", help="Name each row's strongest columns.")] = 0,
    top: Annotated[int | None, Option(metavar="N", help="Flag the highest scores instead.")] = None,
    **reading: Any,
) -> None:
    """Write a model's label and probability for each row of a table."""
    from imbench.data.columns.cells import cell_text

    try:
        counts = imbench.predict(
            model, file, to=to, id=id or (), reasons=reasons, top=top, **reading
        )
    except KeyboardInterrupt:
        print("Stopped. Nothing was written.", file=sys.stderr)
        raise Exit(130) from None
    by_label = ", ".join(f"{count:,} {cell_text(label)!r}" for label, count in counts.items())
    print(one_line(f"Wrote {sum(counts.values()):,} rows to {to}: {by_label}."))


@o.flags(ScoringOptions)
def evaluate(
    model: Model,
    file: Rows,
    to: Annotated[Path | None, Option(metavar="REPORT.html", help="A report to write.")] = None,
    by: Annotated[
        list[str] | None, Option(metavar="COL", help="Figures by its groups; repeatable.")
    ] = None,
    against: Annotated[Path | None, Option(metavar="OTHER", help="A model to compare.")] = None,
    format: o.TableOrJson = "table",
    plugin: o.Plugin = None,
    **reading: Any,
) -> None:
    """Judge a model on new labelled rows."""
    from imbench.report.model_report.summary import summary_lines

    evaluation = imbench.evaluate(
        model, file, to=to, by=by or (), against=against, plugin=plugin or (), **reading
    )
    if format == "json":
        print(json.dumps(evaluation.to_record(), indent=2, allow_nan=False))
    else:
        print(*map(one_line, summary_lines(evaluation)), sep="\n")
    if to:
        print(one_line(f"The report is in {to}."), file=sys.stderr)


def scorecard(
    model: Model,
    to: Annotated[Path, Option(metavar="CARD.csv|CARD.sql", help="The points, or a query.")],
    base: Annotated[float, Option(metavar="N", help="The points at the odds of --odds.")] = 600,
    odds: Annotated[float, Option(metavar="N", help="Negatives for each positive.")] = 50,
    pdo: Annotated[float, Option(metavar="N", help="The points that double the odds.")] = 20,
    trust: Annotated[bool, Option("--trust", help="Open a model that holds code.")] = False,
) -> None:
    """Write a model that is a sum over bins as points for each bin, or as SQL."""
    card = imbench.scorecard(model, to=to, base=base, odds=odds, pdo=pdo, trust=trust)
    print(one_line(f"Wrote the points of {len(card.characteristics)} columns to {to}."))
    if card.unused:
        print(one_line(f"These earn no points: {', '.join(map(repr, card.unused))}."))
    if card.cut_off is None:
        print("There is no one cut-off: each row's own costs decide.")
    else:
        label = str(card.model.positive_label_)
        print(one_line(f"A row with at most {card.cut_off:.4f} points gets the label {label!r}."))
