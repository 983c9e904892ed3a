"""Suite files: what they may say, and how they are found and read."""

import reprlib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator

from imbench.data.loading import dataset_name
from imbench.data.spec import Costs, DatasetSpec, Section, SplitSpec
from imbench.errors import InputError, suggestion, unknown
from imbench.planning.custom_methods import CustomMethod, CustomSampler
from imbench.planning.sweeps import Sweep
from imbench.registry.records import Source, Suite

# The `source` of a dataset that was passed as a DataFrame.
IN_MEMORY = "DataFrame"


class Tuning(Section):
    """The budget of each job.

    Attributes
    ----------
    trials
        How many sets of parameters are tried. The method's defaults count as one.
    inner_folds
        The folds of the training rows on which trials are scored and the threshold is chosen.
    """

    trials: int = Field(default=20, ge=1)
    inner_folds: int = Field(default=3, ge=2)


class Limits(Section):
    """A job that passes either limit is ended, and recorded as failed.

    Attributes
    ----------
    seconds
        The most time for one job, with all its trials.
    memory_gb
        The most resident memory for one job, in GiB.
    """

    seconds: float = Field(default=3600.0, gt=0)
    memory_gb: float = Field(default=8.0, gt=0)


class SuiteSpec(Section):
    """A suite file. The manual's list of keys is made from these docstrings.

    Attributes
    ----------
    name
        The suite's name on a leaderboard and under ``results/``. If a file leaves it out, the
        file's own name is used.
    description
        A line that the leaderboard shows.
    metric
        The metric that tunes and ranks the methods.
    threshold_metric
        The metric that chooses the threshold of the ``thresholded`` variant. By default it is
        `metric` if a threshold affects that, and otherwise ``balanced_accuracy``.
    variant
        The variant that is ranked, and that the search aims at.
    review
        In place of both metrics: the share of rows that can be reviewed, such as ``"2%"``.
    precision
        In place of both metrics: the least share of positives among the flagged rows.
    monotone
        By numeric column, ``"up"`` or ``"down"``: how the score must go as the column rises.
        Methods that cannot keep that are left out with a warning.
    seed
        The seed of the splits, the searches and the estimators.
    methods
        Names, patterns such as ``msd-*``, and methods after samplers, such as ``smote+enn+cart``.
        A method whose library is missing is left out with a warning.
    custom_methods
        Methods that the file declares. They run beside `methods`.
    custom_samplers
        Samplers that the file declares, for use as ``SAMPLER+METHOD``.
    sweeps
        Repeats of the jobs while the training rows or one parameter change.
    splits
        How each dataset's rows are divided between training and testing.
    tuning
        The budget of each job.
    limits
        The most time and memory for each job.
    costs
        What errors cost, for ``expected_cost`` and for cost-sensitive methods. Without costs, a
        false negative costs the imbalance ratio and a false positive costs 1.
    datasets
        The tables, and how to read them.
    """

    name: str = Field(min_length=1)
    description: str = ""
    metric: str = "balanced_accuracy"
    threshold_metric: str | None = None
    variant: Literal["default", "tuned", "thresholded"] = "tuned"
    review: float | None = Field(default=None, gt=0, lt=1)
    precision: float | None = Field(default=None, gt=0, lt=1)
    monotone: dict[str, Literal["up", "down"]] | None = None
    seed: int = Field(default=0, ge=0, lt=2**32)
    methods: list[str] = []
    custom_methods: list[CustomMethod] = []
    custom_samplers: list[CustomSampler] = []
    sweeps: list[Sweep] = []
    splits: SplitSpec = SplitSpec()
    tuning: Tuning = Tuning()
    limits: Limits = Limits()
    costs: Costs | None = None
    datasets: list[DatasetSpec] = Field(min_length=1)

    @property
    def own_methods(self) -> list[CustomMethod]:
        return [*self.custom_methods, *(each for sweep in self.sweeps for each in sweep.methods())]

    @field_validator("review", "precision", mode="before")
    @classmethod
    def _share_from_percent(cls, value: Any) -> Any:
        if isinstance(value, str) and value.strip().endswith("%"):
            return float(Decimal(str(float(value.strip()[:-1]))) / 100)
        return value


def find_suite(suite: str | Path, named: Mapping[str, Suite]) -> Path:
    if isinstance(suite, str) and suite in named:
        return Path(named[suite].path)
    path = Path(suite).expanduser()
    if not path.is_file():
        nearby = [str(file) for file in path.parent.glob("*.toml")]
        hint = suggestion(str(suite), [*named, *nearby])
        raise InputError(f"No suite or suite file {str(suite)!r}. {hint}")
    return path


def read_suite(path: Path) -> SuiteSpec:
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not a TOML file in UTF-8: {error}") from error
    return validate_suite({"name": path.stem, **content}, str(path))


def validate_suite(content: Mapping[str, Any], where: str) -> SuiteSpec:
    try:
        return SuiteSpec.model_validate(content)
    except ValidationError as error:
        problems = dict.fromkeys(_explain(problem) for problem in error.errors())
        raise InputError(f"{where}: " + "\n  ".join(problems)) from None


def only_datasets(
    suite: SuiteSpec, names: str | Iterable[str], sources: Mapping[str, Source], folder: Path
) -> SuiteSpec:
    """The suite with only these of its datasets, given as a list or with commas between."""
    known = [dataset_name(spec, sources, folder) for spec in suite.datasets]
    if isinstance(names, str):
        names = [names] if names in known else [n.strip() for n in names.split(",") if n.strip()]
    for name in (wanted := list(names)) or [""]:
        if name not in known:
            raise unknown("dataset", name, known)
    kept = [spec for spec, name in zip(suite.datasets, known, strict=True) if name in wanted]
    others = set(known) - set(wanted)
    sweeps = [
        sweep.model_copy(update={"datasets": left})
        for sweep in suite.sweeps
        if (left := [name for name in sweep.datasets if name not in others]) or not sweep.datasets
    ]
    return suite.model_copy(update={"datasets": kept, "sweeps": sweeps})


def _explain(problem: Any) -> str:
    location = problem["loc"]
    place = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in location).lstrip(".")
    if problem["type"] == "extra_forbidden":
        return f"Unknown key {place!r}. {suggestion(location[-1], _keys_at(location[:-1]))}"
    if problem["type"] == "missing":
        return f"The key {place!r} is missing."
    if place in ("review", "precision"):
        return f"{place}: give a share of the rows, such as 2% or 0.02, not {problem['input']!r}."
    return f"{place}: {problem['msg']}, but it is {reprlib.repr(problem['input'])}."


def _keys_at(location: tuple[str | int, ...]) -> list[str]:
    model: type[BaseModel] = SuiteSpec
    for step in location:
        if step in model.model_fields:
            model = next(models_in(model.model_fields[str(step)].annotation), model)
    return list(model.model_fields)


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)
