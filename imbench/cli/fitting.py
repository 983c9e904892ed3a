"""The command that makes a model: fit."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o
from imbench.errors import InputError
from imbench.escaping import one_line
from imbench.options import FitOptions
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
