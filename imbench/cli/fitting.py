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
from imbench.outputs import MODEL, require_writable

SEARCHING = {
    "seconds": Annotated[float | None, Option(metavar="N", help="The time budget.  [default: 60]")],
    **{name: o.RUNNING[name] for name in ("methods", "plugin", "trials", "jobs")},
}
REFITTING = {
    "method": Annotated[str | None, Option(metavar="M", help="From results: not the best one.")],
    "dataset": Annotated[str | None, Option(metavar="NAME", help="From results: which of them.")],
}


@o.with_options(SEARCHING | REFITTING | o.READING | o.AIMING)
def fit(
    source: Annotated[str, Argument(metavar="FILE|RESULTS", help="A table, or a results folder.")],
    to: Annotated[Path, Option(metavar="MODEL", help="The model file to write.")],
    **options: Any,
) -> None:
    """Make a model: the best that the time allows for a table, or the winner of a comparison."""
    given, is_results = o.given(options), Path(source).is_dir()
    suited = {*REFITTING, "plugin"} if is_results else options.keys() - REFITTING.keys()
    for name in sorted(given.keys() - suited):
        kind = "results, which have settled it" if is_results else "a table"
        raise InputError(f"--{name.replace('_', '-')} does not apply to {kind}.")
    require_writable(to.expanduser(), MODEL, table=source)
    try:
        if is_results:
            results = imbench.open_results(source, plugin=given.pop("plugin", ()))
            model = results.refit(**given)
        else:
            model = imbench.fit(source, **given)
    except KeyboardInterrupt:
        print("Stopped before there was a model.", file=sys.stderr)
        raise Exit(130) from None
    from imbench.deployment.description import describe

    model.save(to)
    for line in describe(model):
        print(one_line(line))
    print(f"Saved. Next: imbench predict {shlex.quote(str(to))} FILE --to OUT.csv", file=sys.stderr)
