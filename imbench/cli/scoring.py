"""The commands that use a model: predict and evaluate."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o
from imbench.escaping import one_line
from imbench.options import FileOptions

Model = Annotated[Path, Argument(metavar="MODEL", help="A model file. Load only trusted ones.")]
Rows = Annotated[Path, Argument(metavar="FILE", help="A table of new rows.")]


@o.flags(FileOptions)
def predict(
    model: Model,
    file: Rows,
    to: Annotated[Path, Option(metavar="OUT.csv", help="The file of predictions to write.")],
    id: Annotated[
        list[str] | None, Option(metavar="COL", help="A column to copy to it; repeatable.")
    ] = None,
    **reading: Any,
) -> None:
    """Write a model's label and probability for each row of a table."""
    from imbench.data.columns.cells import cell_text

    try:
        counts = imbench.predict(model, file, to=to, id=id or (), **reading)
    except KeyboardInterrupt:
        print("Stopped. Nothing was written.", file=sys.stderr)
        raise Exit(130) from None
    by_label = ", ".join(f"{count:,} {cell_text(label)!r}" for label, count in counts.items())
    print(one_line(f"Wrote {sum(counts.values()):,} rows to {to}: {by_label}."))


@o.flags(FileOptions)
def evaluate(
    model: Model,
    file: Rows,
    to: Annotated[Path | None, Option(metavar="REPORT.html", help="A report to write.")] = None,
    format: o.TableOrJson = "table",
    plugin: o.Plugin = None,
    **reading: Any,
) -> None:
    """Judge a model on new labelled rows."""
    from imbench.report.model_report.summary import summary_lines

    evaluation = imbench.evaluate(model, file, to=to, plugin=plugin or (), **reading)
    if format == "json":
        print(json.dumps(evaluation.to_record(), indent=2, allow_nan=False))
    else:
        print(*map(one_line, summary_lines(evaluation)), sep="\n")
    if to:
        print(one_line(f"The report is in {to}."), file=sys.stderr)
