"""Commands that read data: run, compare and inspect."""

import json
import shlex
import sys
from collections.abc import Callable
from typing import Annotated, Any

from typer import Argument, Exit

import imbench
from imbench.cli import options as o
from imbench.options import CompareOptions, RunOptions, TableOptions


@o.flags(RunOptions)
def run(
    suite: Annotated[str, Argument(metavar="SUITE", help="A built-in name or a TOML file.")],
    **options: Any,
) -> None:
    """Run a suite, or what is missing of it, and rank the methods."""
    _run_and_report(lambda: imbench.run(suite, **options))


@o.flags(CompareOptions)
def compare(table: o.File, **options: Any) -> None:
    """Find which method suits your table."""
    _run_and_report(lambda: imbench.compare(table, **options))


@o.flags(TableOptions)
def inspect(table: o.File, format: o.TableOrJson = "table", **options: Any) -> None:
    """Show how a table is read, and what could falsify a result."""
    inspection = imbench.inspect(table, **options)
    print(json.dumps(inspection.to_dict(), indent=2) if format == "json" else inspection)


def _run_and_report(start: Callable[[], "imbench.Results"]) -> None:
    from imbench.cli.terminal import print_results

    try:
        results = start()
    except KeyboardInterrupt:
        print("Stopped. Finished jobs are kept: repeat the command to resume.", file=sys.stderr)
        raise Exit(130) from None
    print_results(results)
    folder, succeeded = shlex.quote(str(results.folder)), results.scores()["status"] == "ok"
    print(f"Results are in {folder}.", file=sys.stderr)
    if len(results.failures()):
        print(f"To see why jobs failed: imbench failures {folder}", file=sys.stderr)
    raise Exit(0 if succeeded.any() else 1)
