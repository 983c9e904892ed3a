"""Running jobs on a dask.distributed cluster, each in the same sandbox as on one machine."""

import logging
import pickle
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_client, get_worker

from imbench.errors import InputError
from imbench.evaluation.outcome import Outcome
from imbench.planning.plan import Job
from imbench.running.executors import Ended, Executor
from imbench.running.sandbox.supervisor import Sandbox, Shipment

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 15
SECONDS_BETWEEN_ROLL_CALLS = 2.0
IDLE_SECONDS = 5.0
MOST_ATTEMPTS = 5
CONNECTION_LOGGERS = ("distributed.client", "distributed.batched")


class Cluster(Executor):
    """`label` names the shipment, so that a resumed run replaces its own."""

    def __init__(self, shipment: Shipment, address: str, label: str) -> None:
        super().__init__()
        self._address, self._depot = address, f"imbench-{label or uuid4().hex}"
        self._ended: SimpleQueue[Future] = SimpleQueue()
        self._tasks: dict[object, tuple[Job, Future]] = {}
        self._attempts: Counter[Job] = Counter()
        with ExitStack() as stack:
            stack.enter_context(_without_connection_logs())
            self._client = stack.enter_context(_connect(address))
            with self._while_connected():
                self._client.register_plugin(Depot(shipment), name=self._depot)
                self._count_workers()
            self._connection = stack.pop_all()
        if not self._has_workers:
            logger.warning("The scheduler at %s has no workers yet; waiting.", address)

    def submit(self, job: Job) -> None:
        super().submit(job)
        self._attempts[job] += 1
        task = f"imbench-{uuid4().hex}"
        # In the order given, so that a warm sandbox seldom changes its dataset.
        options: Any = {"key": task, "priority": -len(self._attempts)}
        with self._while_connected():
            future = self._client.submit(_run_job, self._depot, task, pickle.dumps(job), **options)
        self._tasks[task] = job, future
        future.add_done_callback(self._ended.put)

    def cancel(self) -> None:
        super().cancel()
        while self._tasks:
            self._tasks.popitem()[1][1].release()

    def close(self) -> None:
        with self._connection, suppress(OSError, ValueError):
            if self._client.status == "running":
                self.cancel()
                self._client.unregister_worker_plugin(self._depot)

    def _next(self, within: float) -> Ended | None:
        with self._while_connected():
            try:
                job, future = self._tasks.pop(self._ended.get(timeout=within).key)
            except (Empty, KeyError):
                self._watch_workers()
                return None
            self._has_workers = True
            with suppress(KilledWorker):
                if outcome := future.result():
                    future.release()
                    return job, outcome
        if self._attempts[job] < MOST_ATTEMPTS:
            self.submit(job)
        else:
            self.pending.remove(job)
            logger.warning("%r on %r kept losing its worker.", job.method, job.dataset)
        return None

    def _count_workers(self) -> None:
        threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        self._has_workers, self.size = threads > 0, max(threads, 1)

    def _watch_workers(self) -> None:
        """Says when there is no worker, once each time. New ones may come, as under SLURM."""
        had_workers = self._has_workers
        if time.monotonic() - self._counted > SECONDS_BETWEEN_ROLL_CALLS:
            self._count_workers()
        if had_workers and not self._has_workers:
            logger.warning(
                "The scheduler at %s has lost all its workers; waiting for new ones. Finished jobs "
                "are kept if you stop with Ctrl-C.",
                self._address,
            )

    @contextmanager
    def _while_connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise InputError(
                f"Lost the scheduler at {self._address}. Finished jobs are kept: repeat the "
                "command."
            ) from error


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


class Depot(WorkerPlugin):
    """A run's shipment and warm sandboxes on one Dask worker; late joiners get it too."""

    def __init__(self, shipment: Shipment) -> None:
        self.shipment = shipment

    def setup(self, worker: Any) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._idle: dict[Sandbox, threading.Timer] = {}

    def teardown(self, worker: Any) -> None:
        self.closed = True
        for sandbox in list(self._idle):
            self._retire(sandbox)

    def borrow(self) -> Sandbox:
        with self._lock:
            if not self._idle:
                return Sandbox(self.shipment)
            sandbox, timer = self._idle.popitem()
        timer.cancel()
        return sandbox

    def give_back(self, sandbox: Sandbox) -> None:
        # A coordinator that was killed never says that the run is over.
        timer = threading.Timer(0 if self.closed else IDLE_SECONDS, self._retire, [sandbox])
        timer.daemon = True
        with self._lock:
            self._idle[sandbox] = timer
        timer.start()

    def _retire(self, sandbox: Sandbox) -> None:
        with self._lock:
            if self._idle.pop(sandbox, None):
                sandbox.close()


def _run_job(depot_name: str, task: str, job: bytes) -> Outcome | None:
    """On a Dask worker. None if the job was abandoned."""
    depot, asked = get_worker().plugins.get(depot_name), time.monotonic()
    if not isinstance(depot, Depot):
        return None

    def is_abandoned() -> bool:
        """Dask cannot stop a running task, so the task asks whether it is still wanted."""
        nonlocal asked
        if depot.closed or time.monotonic() - asked < SECONDS_BETWEEN_ROLL_CALLS:
            return depot.closed
        asked, address = time.monotonic(), get_worker().address
        return task not in get_client().processing([address]).get(address, ())

    sandbox = depot.borrow()
    try:
        return sandbox.run(pickle.loads(job), is_abandoned)
    finally:
        depot.give_back(sandbox)
