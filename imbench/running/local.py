"""Running jobs on this machine."""

from collections.abc import Generator, Sequence
from concurrent.futures import as_completed
from threading import Event, Lock

from imbench.evaluation.outcome import Outcome
from imbench.planning.plan import Job
from imbench.running.job_queue import JobQueue
from imbench.running.sandbox.pool import SandboxPool
from imbench.running.sandbox.supervisor import Sandbox
from imbench.running.shipping import Shipment

Finished = Generator[tuple[Job, Outcome], None, None]


def run_locally(jobs: Sequence[Job], shipment: Shipment, workers: int) -> Finished:
    """Each job as it ends. Closing the generator stops the rest and every worker."""
    stopped, choosing, queue = Event(), Lock(), JobQueue(jobs)
    pool = SandboxPool(shipment, workers)

    def run_next(sandbox: Sandbox) -> tuple[Job, Outcome]:
        with choosing:
            job = queue.pop(sandbox.kept_for)
        outcome = sandbox.run(job, stopped.is_set)
        queue.note(job, outcome.provenance["seconds"])
        return job, outcome

    try:
        # No list of the futures is kept, so that predictions are freed once they are stored.
        for future in as_completed(pool.submit(run_next) for _ in jobs):
            yield future.result()
    finally:
        stopped.set()
        pool.close()
