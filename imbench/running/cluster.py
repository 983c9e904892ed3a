"""Running jobs on a dask.distributed cluster, each in the same sandbox as on one machine."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from imbench.errors import InputError
from imbench.planning.plan import Job
from imbench.running.depot import Depot, run_job
from imbench.running.local import Finished
from imbench.running.sandbox.starting import Abandoned
from imbench.running.shipping import Shipment

logger = logging.getLogger(__name__)
CONNECT_SECONDS = 15
SECONDS_BETWEEN_HEAD_COUNTS = 2.0
MOST_ATTEMPTS = 5
CONNECTION_LOGGERS = ("distributed.client", "distributed.batched")


def run_on_cluster(jobs: Sequence[Job], shipment: Shipment, address: str, run: str) -> Finished:
    """Each job as it ends. `run` names the shipment, so that a resumed run replaces its own."""
    depot_name = f"imbench-{run}"
    with _without_connection_logs(), _connect(address) as client:
        try:
            client.register_plugin(Depot(shipment, jobs), name=depot_name)
            yield from _gather(client, depot_name, jobs, _HeadCount(client, address))
        except Exception as error:
            if client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise InputError(
                f"Lost the scheduler at {address}. Finished jobs are kept: repeat the command."
            ) from error
        finally:
            if client.status == "running":
                with suppress(OSError, ValueError):
                    client.unregister_worker_plugin(depot_name)


class _HeadCount:
    """Says when there is no worker, once each time. New ones may come, as under SLURM."""

    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._had_workers = bool(client.nthreads())
        if not self._had_workers:
            logger.warning("The scheduler at %s has no workers yet; waiting.", address)

    def take(self) -> None:
        has_workers = bool(self._client.nthreads())
        if self._had_workers and not has_workers:
            logger.warning(
                "The scheduler at %s has lost all its workers; waiting for new ones. Finished jobs "
                "are kept if you stop with Ctrl-C.",
                self._address,
            )
        self._had_workers = has_workers

    def note_result(self) -> None:
        self._had_workers = True


@contextmanager
def _without_connection_logs() -> Iterator[None]:
    """What Dask logs about a lost scheduler depends on timing; the run's message says it all."""

    def is_shown(record: logging.LogRecord) -> bool:
        return False

    for name in CONNECTION_LOGGERS:
        logging.getLogger(name).addFilter(is_shown)
    try:
        yield
    finally:
        for name in CONNECTION_LOGGERS:
            logging.getLogger(name).removeFilter(is_shown)


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address!r}: {error}") from error


def _gather(client: Client, depot_name: str, jobs: Sequence[Job], heads: _HeadCount) -> Finished:
    ended: SimpleQueue[Future] = SimpleQueue()
    submitted: dict[object, tuple[Job, Future]] = {}
    attempts: Counter[str] = Counter()

    def submit(job: Job) -> None:
        task = f"imbench-{uuid4().hex}"
        attempts[job.key] += 1
        # In the order given, so that a warm sandbox seldom changes its dataset.
        order = -len(attempts)
        future = client.submit(run_job, depot_name, task, job.key, key=task, priority=order)
        submitted[task] = job, future
        future.add_done_callback(ended.put)

    for job in jobs:
        submit(job)
    while submitted:
        try:
            job, future = submitted.pop(ended.get(timeout=SECONDS_BETWEEN_HEAD_COUNTS).key)
        except Empty:
            heads.take()
            continue
        try:
            outcome = future.result()
        except (KilledWorker, Abandoned):
            if attempts[job.key] < MOST_ATTEMPTS:
                submit(job)
            else:
                logger.warning("%r on %r kept losing its worker.", job.method, job.dataset)
            continue
        future.release()
        heads.note_result()
        yield job, outcome
