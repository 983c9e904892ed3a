"""What runs jobs: this process, or sandboxes on this machine. `cluster` has the third kind."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile
from math import inf
from queue import Empty, LifoQueue, SimpleQueue
from threading import Lock

from imbench.evaluation.folds import Folds
from imbench.evaluation.outcome import Outcome
from imbench.planning.plan import Job, Plan
from imbench.running.sandbox.supervisor import Sandbox, Shipment

Ended = tuple[Job, Outcome]


class Executor:
    """`pending` are the jobs that were submitted, and have neither completed nor been cancelled."""

    size = 1

    def __init__(self) -> None:
        self.pending: set[Job] = set()

    def submit(self, job: Job) -> None:
        self.pending.add(job)

    def completed(self, within: float) -> Iterator[Ended]:
        """The next job to end, if one does within so many seconds."""
        if (ended := self._next(within)) and ended[0] in self.pending:
            self.pending.remove(ended[0])
            yield ended

    def cancel(self) -> None:
        """End the pending jobs, and their workers with them."""
        self.pending.clear()

    def close(self) -> None:
        self.cancel()

    def _next(self, within: float) -> Ended | None:
        raise NotImplementedError


class InProcess(Executor):
    """Without limits or isolation, and so for tests of what is built on executors."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan, self._waiting = plan, list[Job]()
        self._folds = {name: Folds(p.dataset, p.splits) for name, p in plan.problems.items()}

    def submit(self, job: Job) -> None:
        super().submit(job)
        self._waiting.append(job)

    def _next(self, within: float) -> Ended | None:
        if not self._waiting or (job := self._waiting.pop(0)) not in self.pending:
            return None
        plan, started = self._plan, time.monotonic()
        given = plan.contenders[job.method], plan.aim, plan.problems[job.dataset]
        outcome = job.attempt(lambda: job.run(*given, self._folds[job.dataset]))
        outcome.provenance["seconds"] = time.monotonic() - started
        return job, outcome


class Local(Executor):
    """The sandbox that was used last is used first, so that no more workers start than need to."""

    def __init__(self, shipment: Shipment, size: int) -> None:
        super().__init__()
        self.size, self._supervisors = size, ThreadPoolExecutor(size)
        self._idle: LifoQueue[Sandbox] = LifoQueue()
        self._ended: SimpleQueue[Callable[[], Ended | None]] = SimpleQueue()
        self._queue = _Queue([], {}, Lock())
        for _ in range(size):
            self._idle.put(Sandbox(shipment))

    def submit(self, job: Job) -> None:
        super().submit(job)
        self._queue.jobs.append(job)
        future = self._supervisors.submit(self._run_next)
        future.add_done_callback(lambda done: self._ended.put(done.result))

    def close(self) -> None:
        self.cancel()
        self._supervisors.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    def _next(self, within: float) -> Ended | None:
        try:
            return self._ended.get(timeout=within)()
        except Empty:
            return None

    def _run_next(self) -> Ended | None:
        job, sandbox = self._queue.pop(), self._idle.get()
        try:
            if outcome := sandbox.run(job, lambda: job not in self.pending):
                self._queue.seconds[job.method] = outcome.provenance["seconds"]
            return (job, outcome) if outcome else None
        finally:
            self._idle.put(sandbox)


@dataclass(frozen=True)
class _Queue:
    """Jobs in order, but within one dataset the methods that have been slowest start first."""

    jobs: list[Job]
    seconds: dict[str, float]
    lock: Lock

    def pop(self) -> Job:
        with self.lock:
            first = self.jobs[0].code.foreign, self.jobs[0].dataset
            batch = takewhile(lambda job: (job.code.foreign, job.dataset) == first, self.jobs)
            # Of equals the first is taken, so every method is timed on the first split.
            self.jobs.remove(job := max(batch, key=lambda job: self.seconds.get(job.method, inf)))
            return job
