"""Commands that read results: leaderboard, export, failures, paper, publish and verify."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o
from imbench.errors import InputError
from imbench.escaping import one_line, printable
from imbench.options import SelectionOptions
from imbench.outputs import EXPORT, require_writable, write_text

Format = Literal["table", "json", "csv", "markdown", "latex"]


Source = Annotated[
    Path, Argument(metavar="RESULTS|BOARD", help="A run's folder, or a leaderboard.")
]


@o.flags(SelectionOptions)
def leaderboard(
    folder: Source,
    metric: Annotated[str | None, Option(metavar="M", help="Instead of the suite's.")] = None,
    variant: Annotated[
        str | None, Option(metavar="V", help="default, tuned or thresholded.  [default: the run's]")
    ] = None,
    format: Annotated[Format, Option(help="How to print it.")] = "table",
    against: Annotated[
        str | None, Option(metavar="METHOD", help="Compare the others with it, not the winner.")
    ] = None,
    **selection: Any,
) -> None:
    """Rank the methods of a run, or of a published suite."""
    from imbench.cli.terminal import print_results
    from imbench.report.tables import format_table

    results = imbench.open_results(folder, **selection)
    if format == "table":
        print_results(results, against, metric=metric, variant=variant)
        return
    board = results.leaderboard(metric=metric, variant=variant)
    verdict = [results.summary(metric=metric, variant=variant, against=against)] if against else []
    sys.stdout.write(format_table(board, format))
    for note in [*board.attrs["notes"], *verdict]:
        print(one_line(note), file=sys.stderr)


@o.flags(SelectionOptions)
def export(
    folder: Source,
    scores: Annotated[
        Path | None, Option(metavar="FILE.csv", help="A row per job and variant.")
    ] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE.csv", help="A row per prediction.")
    ] = None,
    provenance: Annotated[
        Path | None, Option(metavar="FILE.json", help="Each job's versions, trials and times.")
    ] = None,
    trials: Annotated[Path | None, Option(metavar="FILE.csv", help="A row per trial.")] = None,
    **selection: Any,
) -> None:
    """Write scores, predictions, provenance or tuning trials to files."""
    from imbench.report.tables import to_csv

    results = imbench.open_results(folder, **selection)
    if not (scores or predictions or provenance or trials):
        raise InputError("Say what to export: --scores, --predictions, --provenance or --trials.")
    texts = {
        scores: lambda: to_csv(results.scores()),
        predictions: lambda: to_csv(results.predictions()),
        provenance: lambda: json.dumps(results.provenance(), indent=1),
        trials: lambda: to_csv(results.trials()),
    }
    if len(paths := [path for path in (scores, predictions, provenance, trials) if path]) > len(
        {*paths}
    ):
        raise InputError("Give each export a file of its own.")
    for path in paths:
        require_writable(path.expanduser(), EXPORT)
    for path, text in {path: texts[path]() for path in paths}.items():
        write_text(path.expanduser(), EXPORT, text)


def failures(folder: o.Folder) -> None:
    """Show each failed job with its traceback, and why trials failed."""
    results = imbench.open_results(folder)
    failed = results.failures()
    for job in failed.itertuples():
        heading = one_line(f"{job.method} on {job.dataset}, split {job.split}: {job.status}")
        print(heading, printable(str(job.traceback)), sep="\n")
    if failed.empty:
        print("No job failed.")
    shown = set()
    for record in results.provenance():
        for trial in record.get("trials", ()):
            reason = record["method"], trial["error"].partition("\n")[0]
            if trial["error"] and trial["threshold_value"] is None and reason not in shown:
                shown.add(reason)
                heading = f"A trial of {record['method']} on {record['dataset']} failed"
                print(one_line(f"{heading}, with {trial['params']}"))
                print(printable(trial["error"]))


@o.flags(SelectionOptions)
def paper(
    results: Source,
    to: Annotated[Path, Option(metavar="FOLDER", help="Where to write the files.")],
    metric: Annotated[str | None, Option(metavar="M", help="Instead of the suite's.")] = None,
    variant: Annotated[
        str | None, Option(metavar="V", help="default, tuned or thresholded.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="METHOD", help="Compare the others with it, not the winner.")
    ] = None,
    **selection: Any,
) -> None:
    """Write the tables, figures, protocol and references of a paper."""
    imbench.paper(results, to=to, metric=metric, variant=variant, against=against, **selection)
    print(f"Written to {to}. Compile paper.tex there, with pdflatex and bibtex, to see it all.")


def publish(
    folder: o.Folder,
    to: Annotated[Path, Option(metavar="FOLDER", help="The leaderboard to create or add to.")],
    compact: Annotated[
        bool, Option("--compact", help="Keep curves and counts instead of every prediction.")
    ] = False,
    replace: Annotated[
        bool, Option("--replace", help="First remove all the suite's published results.")
    ] = False,
    plugin: o.Plugin = None,
) -> None:
    """Add a run's results to a leaderboard, and build its site."""
    imbench.publish(folder, to=to, plugin=plugin or (), compact=compact, replace=replace)
    print(f"Published. Open {to / 'index.html'}")


def verify(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A published leaderboard.")],
    refit: Annotated[int, Option(metavar="N", help="Also refit a sample of N jobs.")] = 0,
    data: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Trust the sources that it names; paths start from here."),
    ] = None,
    plugin: o.Plugin = None,
) -> None:
    """Recompute a published leaderboard from its results."""
    verification = imbench.verify(folder, refit=refit, data=data, plugin=plugin or ())
    print(verification)
    raise Exit(0 if verification.ok else 1)
