"""Where jobs run."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING

from imbench.errors import InputError
from imbench.running.sandbox.forking import nursery

if TYPE_CHECKING:
    from imbench.planning.plan import Job, Plan
    from imbench.running.executors import Ended, Executor


@dataclass(frozen=True)
class Workers:
    """This many local processes, or a Dask scheduler's workers."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError(
                f"jobs must be at least 1, not {self.jobs}; the default is every core."
            )
        if self.scheduler and not find_spec("distributed"):
            raise InputError("A scheduler needs Dask: pip install '.[dask]' in a clone of imbench.")

    @property
    def count(self) -> int:
        """Of local processes."""
        from joblib import cpu_count

        return self.jobs or cpu_count()

    def warm_up(self) -> None:
        if not self.scheduler:
            nursery.warm_up()

    def executor(self, plan: "Plan", jobs: Sequence["Job"] = (), label: str = "") -> "Executor":
        """For these jobs or, without any, for all the plan's methods and datasets."""
        from imbench.running.executors import Local
        from imbench.running.sandbox.supervisor import Shipment

        methods, datasets = {job.method for job in jobs}, {job.dataset for job in jobs}
        shipment = Shipment.of(plan, methods or plan.contenders, datasets or plan.problems)
        if self.scheduler:
            from imbench.running.cluster import Cluster

            return Cluster(shipment, self.scheduler, label)
        threads = max(plan.contenders[name].method.threads for name in shipment.contenders)
        return Local(shipment, self.jobs or max(self.count // threads, 1))

    def run(
        self, plan: "Plan", jobs: Sequence["Job"], label: str = ""
    ) -> Generator["Ended", None, None]:
        """Each job as it ends. Closing the generator stops the rest and every worker."""

        def place(job: "Job") -> tuple[list[str], int, str, int]:
            """By plugin, to keep workers warm; large datasets first, to end on short jobs."""
            cells = plan.problems[job.dataset].dataset.X.size
            return sorted(job.code.foreign), -cells, job.dataset, job.split

        if jobs:
            with closing(self.executor(plan, jobs, label)) as executor:
                for job in sorted(jobs, key=place):
                    executor.submit(job)
                while executor.pending:
                    yield from executor.completed(within=1)
