"""Local workers that take jobs as they are thought of."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event

from imbench.evaluation.outcome import Outcome
from imbench.planning.plan import Job
from imbench.running.sandbox.pool import SandboxPool
from imbench.running.shipping import Shipment


class Crew:
    """`running` also holds the jobs that wait for a worker."""

    def __init__(self, shipment: Shipment, size: int) -> None:
        self.size = size
        self.running: dict[Future[Outcome], tuple[Job, Event]] = {}
        self._pool = SandboxPool(shipment, size)

    def start(self, job: Job) -> None:
        abandoned = Event()
        future = self._pool.submit(lambda sandbox: sandbox.run(job, abandoned.is_set))
        self.running[future] = job, abandoned

    def ended(self, within: float) -> Iterator[tuple[Job, Outcome]]:
        """The jobs that have ended, after waiting at most this long for the first."""
        for future in wait(self.running, within, FIRST_COMPLETED).done:
            yield self.running.pop(future)[0], future.result()

    def abandon(self, kind: type[Job]) -> None:
        """End the jobs of this kind, and their workers with them."""
        for future, (job, abandoned) in list(self.running.items()):
            if isinstance(job, kind):
                future.cancel()
                abandoned.set()
                del self.running[future]

    def close(self) -> None:
        self.abandon(Job)
        self._pool.close()
