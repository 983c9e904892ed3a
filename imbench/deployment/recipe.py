"""Everything about a model that is settled before its last fit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

import cloudpickle

from imbench.data.schema import TableSchema
from imbench.deployment.training_table import TrainingTable
from imbench.evaluation.blend import Blend, Member


class AimRecord(TypedDict):
    """What the model was tuned for: a run's settings of these names, and the same in words."""

    metric: str
    threshold_metric: str
    review: float | None
    precision: NotRequired[float | None]
    words: str


# By metric: its value, and the ends of its 95% interval where there are rows enough for one.
Estimates = dict[str, tuple[float, float | None, float | None]]


class Performance(TypedDict):
    """On rows that took no part in any choice. `split` says in words how they were set apart."""

    rows: int
    metrics: Estimates
    split: NotRequired[str]
    baseline: NotRequired[Estimates]


@dataclass(frozen=True, repr=False)
class Recipe:
    """How raw rows become scores, and scores become labels.

    Attributes
    ----------
    blend
        Its decision is the rule where that is no threshold: class weights, or costs by row. The
        threshold is a parameter of the model, which its user may move.
    libraries, loose_modules
        The distributions that the estimators need, and the modules that no distribution installs.
    training
        What it remembers of its training table. Models of the first release have nothing.
    saved_with
        Of a model from a file: the versions of Python and of the libraries that wrote it.
    """

    name: str
    blend: Blend
    schema: TableSchema
    labels: tuple[Any, ...]
    aim: AimRecord | None = None
    performance: Performance | None = None
    libraries: tuple[str, ...] = ()
    loose_modules: tuple[str, ...] = ()
    training: TrainingTable | None = None
    saved_with: Mapping[str, str] | None = None
    monotone: Mapping[str, str] = field(default_factory=dict)

    @property
    def members(self) -> tuple[Member, ...]:
        return self.blend.members

    def __repr__(self) -> str:
        return f"Recipe({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A method may hold lambdas or a notebook's classes, which plain pickle refuses.
        return _unpickle, (cloudpickle.dumps(vars(self)),)


def _unpickle(pickled: bytes) -> Recipe:
    fields = cloudpickle.loads(pickled)
    if "members" in fields:  # As imbench 0.1.0 pickled it.
        fields["blend"] = Blend(fields.pop("members"), fields.pop("decision"))
        fields["training"] = (seen := fields.pop("distributions")) and TrainingTable(seen)
    return Recipe(**fields)
