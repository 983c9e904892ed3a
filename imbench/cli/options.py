"""Arguments and options that several commands share. Flags are named like the API's options."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

Command = Callable[..., None]
Folder = Annotated[Path, Argument(metavar="DIR", help="The results folder of a run.")]
File = Annotated[str, Argument(metavar="FILE", help="A table, or a name such as offline:yeast4.")]
Plugin = Annotated[list[Path] | None, Option(metavar="FILE.py", help="A plugin file; repeatable.")]
TableOrJson = Annotated[Literal["table", "json"], Option(help="How to print it.")]


def _option(kind: Any, metavar: str, help: str) -> Any:
    return Annotated[kind | None, Option(metavar=metavar, help=help)]


RUNNING = {
    "out": _option(Path, "DIR", "The results folder.  [default: results/NAME]"),
    "methods": _option(str, "A,B", "Run these instead: names, msd-* or SAMPLER+METHOD."),
    "plugin": Plugin,
    "trials": _option(int, "N", "Tuning trials per job."),
    "jobs": _option(int, "N", "Worker processes.  [default: one per core]"),
    "scheduler": _option(str, "ADDRESS", "Run on this Dask scheduler's workers."),
    "retry_failed": Annotated[bool | None, Option("--retry-failed", help="Rerun failed jobs.")],
}
AIMING = {
    "metric": _option(str, "M", "The aim, as a metric.  [default: balanced_accuracy]"),
    "cost_fn": _option(str, "NUMBER|COL", "The aim, as the cost of a missed positive."),
    "cost_fp": _option(str, "NUMBER|COL", "The cost of a false alarm.  [default: 1]"),
    "review": _option(str, "2%", "The aim, as the share of rows that can be reviewed."),
    "weight": _option(str, "COL", "The rows' weights."),
    "baseline": _option(str, "COL", "The scores in use today, to rank beside the methods."),
    "seed": _option(int, "N", "Seeds the splits and the methods.  [default: 0]"),
    "repeats": _option(int, "N", "How often to draw the outer folds.  [default: 1]"),
    "inner_folds": _option(int, "N", "Folds for tuning and the threshold.  [default: 3]"),
}
READING = {
    "target": _option(str, "COL", "The label column: a name, or a position (-1 is the last)."),
    "positive": _option(list[str], "LABEL", "A positive label; repeatable.  [default: the rarer]"),
    "merge": _option(list[str], "NEW=A,B", "Join these labels into one class; repeatable."),
    "drop_classes": _option(list[str], "LABEL", "Leave out the rows of a class; repeatable."),
    "sample": _option(int, "N", "Use at most this many rows."),
    "also_feature": _option(list[str], "COL", "A cost, weight or baseline column to learn from."),
    "drop": _option(list[str], "COL", "A column or a range A:B to leave out; repeatable."),
    "keep": _option(list[str], "COL", "Use only these columns or ranges; repeatable."),
    "categorical": _option(list[str], "COL", "A column to read as categories; repeatable."),
    "numeric": _option(list[str], "COL", "A column of numbers that look like codes; repeatable."),
    "missing": _option(list[str], "TEXT", "A further spelling of a missing value; repeatable."),
    "split": _option(str, "auto|random", "Whether to look for related rows.  [default: auto]"),
    "group": _option(list[str], "COL", "Keep each group's rows in one fold; repeatable."),
    "time": _option(list[str], "COL", "Test on later rows; repeatable, coarsest first."),
    "folds": _option(int, "N", "Outer folds.  [default: 5]"),
    "sheet": _option(str, "NAME", "The sheet of a workbook."),
    "header": _option(str, "ROW", "The row of column names, counted from 1, or 'none'."),
    "delimiter": _option(str, "CHAR", "The character between cells, or 'tab'."),
    "decimal": _option(str, "CHAR", "The decimal mark: a point or a comma."),
    "day_first": Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2020.")
    ],
    "encoding": _option(str, "NAME", "The text encoding, such as cp1252."),
}


def with_options(options: dict[str, Any]) -> Callable[[Command], Command]:
    """Offer these flags on a command, which receives them as keyword arguments."""

    def extend(command: Command) -> Command:
        own = [p for p in signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        added = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            for name, annotation in options.items()
        ]
        vars(command)["__signature__"] = signature(command).replace(parameters=own + added)
        command.__annotations__.update(options)
        return command

    return extend


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The flags that the user set; the API's defaults apply to the rest."""
    return {name: value for name, value in options.items() if value is not None}
