"""Everything besides the rows that determines a job's result."""

from dataclasses import dataclass

from imbench.evaluation.metrics import Costs
from imbench.registry.contender import Contender
from imbench.registry.records import Metric

# Raise this with any change to the host that can change a job's predictions.
PROTOCOL = 1


@dataclass(frozen=True)
class Task:
    contender: Contender
    metric: Metric
    threshold_metric: Metric
    trials: int
    seed: int
    costs: Costs = None

    @property
    def cost_ratio(self) -> float | None:
        return self.costs[0] / self.costs[1] if self.costs else None
