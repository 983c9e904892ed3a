"""Running jobs in a warm worker process, under limits that no job can outlast."""

import pickle
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

import cloudpickle

from imbench.errors import InputError
from imbench.evaluation.outcome import Outcome, Status
from imbench.planning.plan import Job, Plan
from imbench.planning.problem import Problem
from imbench.registry.plugin_files import PluginFile
from imbench.running.sandbox.routines import job_provenance
from imbench.running.sandbox.worker_process import (
    POLL_SECONDS,
    START_UP_SECONDS,
    Abandoned,
    WorkerProcess,
)

MOST_KILLS = 3


@dataclass(frozen=True)
class Shipment:
    """What workers need besides the jobs. A contender, with the aim, stays pickled on its way."""

    files: list[PluginFile]
    contenders: dict[str, bytes]
    problems: dict[str, Problem]

    @classmethod
    def of(cls, plan: Plan, methods: Iterable[str], datasets: Iterable[str]) -> Self:
        contenders = {}
        for name in methods:
            try:
                contenders[name] = cloudpickle.dumps((plan.contenders[name], plan.aim))
            except (pickle.PicklingError, TypeError) as error:
                raise InputError(f"{name!r} cannot be sent to a worker: {error}") from error
        return cls(plan.registry.files, contenders, {n: plan.problems[n] for n in datasets})


@dataclass
class _Usage:
    allowed_seconds: float
    started: float = field(default_factory=time.monotonic)
    peak_bytes: int = 0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


class Sandbox:
    """One worker process, replaced whenever a job takes it down. For one thread at a time."""

    def __init__(self, shipment: Shipment) -> None:
        self._shipment = shipment
        self._worker: WorkerProcess | None = None
        self._problem: str | None = None
        self._foreign: frozenset[str] = frozenset()

    def run(self, job: Job, is_abandoned: Callable[[], bool]) -> Outcome | None:
        """None if the job was abandoned."""
        # One plugin's global settings or patches must not reach another plugin's results.
        if self._foreign - job.code.foreign or (self._worker and self._worker.has_ended):
            self.close()
        self._foreign, kills = job.code.foreign, 0
        while not is_abandoned():
            was_warm = self._worker is not None
            try:
                outcome, was_killed = self._attempt(job, is_abandoned)
            except Abandoned:
                break
            kills += was_killed
            # What earlier jobs left in the process must not count against this one.
            was_crowded = was_warm and outcome.status == "memory"
            if not was_crowded and (not was_killed or kills == MOST_KILLS):
                return outcome
        return None

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._problem = None

    def _attempt(self, job: Job, is_abandoned: Callable[[], bool]) -> tuple[Outcome, bool]:
        """The outcome, and whether the worker was killed from outside."""
        worker = self._worker = self._worker or WorkerProcess.start(is_abandoned)
        usage, was_killed = _Usage(START_UP_SECONDS), False
        try:
            self._send(worker, job)
            outcome = _watch(worker, job, usage, is_abandoned)
        except (EOFError, OSError):
            ending = worker.ending()
            was_killed = ending.is_from_outside
            repeats = f" This happened {MOST_KILLS} times in a row." if was_killed else ""
            outcome = _failure("crash", f"The worker {ending}.{repeats}", worker)
        except BaseException:
            self.close()
            raise
        outcome.provenance.update(job_provenance(job, usage.seconds, usage.peak_bytes))
        if outcome.status in ("ok", "error", "not_applicable"):
            worker.take_output()
        else:
            self.close()
        return outcome, was_killed

    def _send(self, worker: WorkerProcess, job: Job) -> None:
        shipment = self._shipment
        problem = None if job.dataset == self._problem else shipment.problems[job.dataset]
        worker.channel.send((job, shipment.files, shipment.contenders[job.method], problem))
        self._problem = job.dataset


def _watch(
    worker: WorkerProcess, job: Job, usage: _Usage, is_abandoned: Callable[[], bool]
) -> Outcome:
    limits = job.limits
    allowed_bytes = limits.memory_gb * 2**30
    while True:
        has_message = worker.has_message(within=POLL_SECONDS)
        usage.peak_bytes = max(usage.peak_bytes, worker.memory(allowed_bytes))
        if is_abandoned():
            raise Abandoned
        if usage.peak_bytes > allowed_bytes:
            worker.print_stack()
            return _failure("memory", f"Used more than {limits.memory_gb:g} GB of memory.", worker)
        if has_message:
            message = worker.channel.recv()
            if isinstance(message, InputError):
                raise message
            if isinstance(message, Outcome):
                return message
            usage.started, usage.allowed_seconds = time.monotonic(), limits.seconds
        elif worker.has_ended and not worker.has_message(within=0):
            # Only the watchdog was killed, without which no limit holds.
            raise EOFError
        elif usage.seconds > usage.allowed_seconds:
            worker.print_stack()
            return _failure("timeout", f"Ran for more than {usage.allowed_seconds:g} s.", worker)


def _failure(status: Status, reason: str, worker: WorkerProcess) -> Outcome:
    return Outcome(status, f"{reason}\n{worker.take_output()}")
