"""The options of the commands, with their defaults and help. Flags and keywords come from here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from inspect import Parameter, cleandoc, signature
from pathlib import Path
from typing import Any, Self, TypeVar

from imbench.errors import unknown

Function = TypeVar("Function", bound=Callable[..., Any])
Column = str | int
Columns = Column | Iterable[Column]
PluginPaths = str | Path | Iterable[str | Path]
MANY = list[str]


def option(default: Any, flag: Any, metavar: str, help: str) -> Any:
    """`flag` is the type of its flag, or None. That of a switch has its spellings as `metavar`."""
    return field(default=default, metadata={"flag": flag, "metavar": metavar, "help": help})


@dataclass(kw_only=True, eq=False, repr=False)
class Options:
    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """None stands for the default, and a NumPy number for the plain one."""
        known = [each.name for each in fields(cls)]
        for name in sorted(given.keys() - known):
            raise unknown("option", name, known)
        plain = {n: v.item() if getattr(v, "shape", None) == () else v for n, v in given.items()}
        return cls(**{name: value for name, value in plain.items() if value is not None})

    def among(self, names: Iterable[str]) -> dict[str, Any]:
        """The values of those of these options that it has, and that are set."""
        return {name: value for name in names if (value := vars(self).get(name)) is not None}


@dataclass(kw_only=True, eq=False, repr=False)
class FileOptions(Options):
    sheet: str | int | None = option(None, str, "NAME", "The sheet of a workbook.")
    header: Any = option(None, str, "ROW", "The row of column names, counted from 1, or 'none'.")
    delimiter: str | None = option(None, str, "CHAR", "The character between cells, or 'tab'.")
    decimal: str | None = option(None, str, "CHAR", "The decimal mark: a point or a comma.")
    day_first: bool | None = option(None, bool, "--day-first/--month-first", "For 03/04/2020.")
    encoding: str | None = option(None, str, "NAME", "The text encoding, such as cp1252.")


@dataclass(kw_only=True, eq=False, repr=False)
class ScoringOptions(FileOptions):
    trust: bool = option(False, bool, "--trust", "Open a model that holds code, which then runs.")
    threshold: float | None = option(None, float, "P", "Flag from this probability instead.")


@dataclass(kw_only=True, eq=False, repr=False)
class ColumnOptions(Options):
    positive: Any = option(None, MANY, "LABEL", "A positive label; by default the rarer of two.")
    drop: Columns = option((), MANY, "COL", "A column or a range A:B to leave out.")
    keep: Columns = option((), MANY, "COL", "Use only these columns or ranges.")
    categorical: Columns = option((), MANY, "COL", "A column to read as categories.")
    numeric: Columns = option((), MANY, "COL", "A column of numbers that look like codes.")
    missing: Any = option((), MANY, "TEXT", "A further spelling of a missing value.")
    also_feature: Columns = option((), MANY, "COL", "Learn from it, whatever else it seems or is.")
    split: str | None = option(
        None, str, "auto|random", "auto, the default, looks for related rows."
    )
    group: Any = option(None, MANY, "COL", "Keep each group's rows in one fold.")
    time: Any = option(None, MANY, "COL", "Always test on later rows; coarsest column first.")
    weight: Any = option(None, str, "COL", "The rows' weights.")
    baseline: Any = option(
        None, str, "COL", "The scores in use today, to judge beside the methods."
    )
    folds: int = option(5, int, "N", "Outer folds, of which `fit` holds one out.")
    plugin: PluginPaths = option((), list[Path], "FILE.py", "A plugin file.")


@dataclass(kw_only=True, eq=False, repr=False)
class TableOptions(FileOptions, ColumnOptions):
    target: Column | None = option(
        None, str, "COL", "The labels: a name, or a position (-1: last)."
    )
    merge: Any = option(None, MANY, "NEW=A,B", "Join these labels into one class.")
    drop_classes: Any = option((), MANY, "LABEL", "Leave out the rows of a class.")
    sample: int | None = option(None, int, "N", "Use at most this many rows.")
    seed: int = option(0, int, "N", "Seeds the splits and the methods.")
    costs: Any = option(None, None, "", "The aim, as a mapping with the keys of a suite's [costs].")
    name: str | None = option(None, None, "", "The table's name in the results.")
    description: str = option("", None, "", "What is predicted, for the table's page.")
    domain: str = option("", None, "", "The field that the table comes from.")


@dataclass(kw_only=True, eq=False, repr=False)
class WorkOptions(Options):
    methods: Any = option(None, str, "A,B", "These instead: names, msd-* or SAMPLER+METHOD.")
    jobs: int | None = option(None, int, "N", "Worker processes; by default one for each core.")
    scheduler: str | None = option(None, str, "ADDRESS", "Run on this Dask scheduler's workers.")


@dataclass(kw_only=True, eq=False, repr=False)
class StoreOptions(WorkOptions):
    out: str | Path | None = option(None, Path, "DIR", "The results folder, for results/NAME.")
    retry_failed: bool = option(False, bool, "--retry-failed", "Run failed jobs again.")


@dataclass(kw_only=True, eq=False, repr=False)
class RunOptions(StoreOptions):
    datasets: Any = option(None, str, "A,B", "Only these of the suite's datasets.")
    trials: int | None = option(None, int, "N", "Tuning trials for each job, not the suite's.")
    beside: str | Path | None = option(None, Path, "BOARD", "Rank among its published methods.")
    plugin: PluginPaths = option((), list[Path], "FILE.py", "A plugin file.")


@dataclass(kw_only=True, eq=False, repr=False)
class SelectionOptions(Options):
    suite: str | None = option(None, str, "S", "Which of a leaderboard's; else its front page's.")
    methods: Any = option(None, str, "A,B", "Only these methods: names, or patterns like msd-*.")
    datasets: Any = option(None, str, "A,B", "Only these datasets.")
    beside: str | Path | None = option(None, Path, "BOARD", "Rank among its published methods.")
    plugin: PluginPaths = option((), list[Path], "FILE.py", "A plugin file, for its metrics.")


@dataclass(kw_only=True, eq=False, repr=False)
class AimOptions(ColumnOptions, WorkOptions):
    metric: str | None = option(None, str, "M", "The aim, as a metric; else balanced_accuracy.")
    cost_fn: Any = option(None, str, "NUMBER|COL", "The aim, as the cost of a missed positive.")
    cost_fp: Any = option(None, str, "NUMBER|COL", "The cost of a false alarm; else 1.")
    review: Any = option(None, str, "2%", "The aim, as the share of rows that can be reviewed.")
    precision: Any = option(None, str, "30%", "The aim, as the least precision of the flags.")
    monotone: Any = option(None, MANY, "COL=up|down", "The score's direction in a column.")


@dataclass(kw_only=True, eq=False, repr=False)
class CompareOptions(AimOptions, TableOptions, StoreOptions):
    trials: int = option(10, int, "N", "Tuning trials for each job.")
    repeats: int = option(1, int, "N", "How often to draw the outer folds.")
    inner_folds: int = option(3, int, "N", "Folds for tuning and the threshold.")


@dataclass(kw_only=True, eq=False, repr=False)
class SearchOptions(AimOptions):
    seconds: float = option(60, float, "N", "The time budget.")
    # Beyond this, more trials would only fit the noise of the folds.
    trials: int = option(100, int, "N", "The most trials for each method.")
    repeats: int | None = option(None, int, "N", "Draws of the inner folds; else by the budget.")
    inner_folds: int | None = option(None, int, "N", "Folds for each trial; else by the budget.")
    verbose: bool = option(True, None, "", "Whether to show progress.")


@dataclass(kw_only=True, eq=False, repr=False)
class FitOptions(SearchOptions, TableOptions):
    pass


def takes(kind: type[Options]) -> Callable[[Function], Function]:
    """Show these options, in place of ``**options``, in a function's signature and its help."""

    def describe(function: Function) -> Function:
        added = [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type)
            for each in fields(kind)
        ]
        function.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\n{help_text(fields(kind))}"
        return with_parameters(function, added)

    return describe


def help_text(options: Iterable[Field[Any]]) -> str:
    entries = (f"{each.name}\n    {each.metadata['help']}" for each in options if each.metadata)
    return "\n".join(["Other Parameters", "----------------", *entries])


def with_parameters(function: Function, added: list[Parameter]) -> Function:
    own = signature(function)
    named = [each for each in own.parameters.values() if each.kind != each.VAR_KEYWORD]
    vars(function)["__signature__"] = own.replace(parameters=named + added)
    return function
