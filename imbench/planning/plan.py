"""From a suite to its jobs. Everything that can be refused is refused here, before any work."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from imbench.errors import InputError, NotApplicable, describe_error
from imbench.evaluation.aim import Aim
from imbench.evaluation.baseline import baseline_method
from imbench.evaluation.outcome import Outcome
from imbench.evaluation.protocol import PROTOCOL
from imbench.planning.aims import require_fit, suite_aim
from imbench.planning.directions import constrained
from imbench.planning.problem import Problem, load_problem, swept_problems
from imbench.planning.suite import Limits, SuiteSpec
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry
from imbench.registry.fingerprint import Code, CodeReader, digest
from imbench.registry.records import Baseline, Ensemble

if TYPE_CHECKING:
    from imbench.evaluation.folds import Folds


@dataclass(frozen=True, eq=False)
class Job:
    """One method on one outer split of one dataset, by their names. It is small enough to send.

    Attributes
    ----------
    key
        A hash of everything that determines the result.
    members
        An ensemble's: the jobs that it draws on.
    """

    dataset: str
    method: str
    split: int
    key: str
    seed: int
    code: Code
    data_hash: str
    split_hash: str
    limits: Limits
    members: tuple["Job", ...] = ()

    def run(self, contender: Contender, aim: Aim, problem: Problem, folds: "Folds") -> Outcome:
        """In a worker process, given what the names stand for."""
        from imbench.evaluation.job import evaluate

        outer, inner = problem.outer[self.split], problem.inner[self.split]
        return evaluate(contender, aim, folds, outer, inner, self.seed)

    @staticmethod
    def attempt(work: Callable[[], Outcome]) -> Outcome:
        """Whatever goes wrong is the job's outcome."""
        try:
            return work()
        except NotApplicable as reason:
            return Outcome("not_applicable", str(reason))
        except BaseException as error:
            is_memory = isinstance(error, MemoryError)
            return Outcome("memory" if is_memory else "error", describe_error(error))


@dataclass(frozen=True, eq=False)
class Plan:
    """`problems`, `contenders` and `code` are by name."""

    suite: SuiteSpec
    registry: Registry
    aim: Aim
    problems: dict[str, Problem]
    contenders: dict[str, Contender]
    code: Callable[[str], Code]

    @property
    def members(self) -> list[str]:
        """The methods that an ensemble may draw on."""
        special = Ensemble | Baseline
        return [name for name, c in self.contenders.items() if not isinstance(c.method, special)]

    def jobs(self) -> Iterator[Job]:
        for problem in self.problems.values():
            by_split = [self._jobs_of(problem, split) for split in range(len(problem.outer))]
            yield from (jobs[name] for name in self.contenders for jobs in by_split)

    def _jobs_of(self, problem: Problem, split: int) -> dict[str, Job]:
        ensembles = [name for name, c in self.contenders.items() if isinstance(c.method, Ensemble)]
        jobs = {n: self.job(problem, n, split) for n in self.contenders if n not in ensembles}
        members = tuple(jobs[name] for name in sorted(self.members))
        return jobs | {name: self.job(problem, name, split, members) for name in ensembles}

    def job(self, problem: Problem, name: str, split: int, members: tuple[Job, ...] = ()) -> Job:
        dataset, aim, code = problem.dataset, self.aim, self.code(name)
        seed, split_hash = problem.seeds[split], problem.split_hashes[split]
        costs = None if dataset.cost_matrix is None else dataset.cost_matrix.tolist()
        method = [name, code.fingerprint, [member.key for member in members]]
        search = [aim.trials, aim.review, aim.variant, seed]
        key = digest([PROTOCOL, dataset.fingerprint, split_hash, costs, method, search])
        hashes = dataset.fingerprint, split_hash
        return Job(dataset.name, name, split, key, seed, code, *hashes, self.suite.limits, members)


def plan_run(
    suite: SuiteSpec,
    registry: Registry,
    contenders: Sequence[Contender],
    folder: Path,
    frame: pd.DataFrame | None = None,
    *,
    is_settled: bool = False,
) -> Plan:
    aim = suite_aim(suite, registry)
    problems = [
        load_problem(spec, suite, registry, folder, frame, is_settled=is_settled)
        for spec in suite.datasets
    ]
    return plan_problems(
        suite, registry, aim, contenders, problems + swept_problems(problems, suite)
    )


def plan_problems(
    suite: SuiteSpec,
    registry: Registry,
    aim: Aim,
    contenders: Sequence[Contender],
    problems: Sequence[Problem],
) -> Plan:
    for name, count in Counter(problem.dataset.name for problem in problems).items():
        if count > 1:
            raise InputError(f"{count} datasets are named {name!r}. Give each its own `name`.")
    for problem in problems:
        require_fit(aim, problem.dataset)
    contenders = constrained(contenders, suite.monotone or {}, (p.dataset for p in problems))
    columns = [str(p.dataset.baseline.name) for p in problems if p.dataset.baseline is not None]
    by_name = {c.name: c for c in [*contenders, *map(Contender, map(baseline_method, columns))]}
    reader, metrics = CodeReader(registry.files), (aim.metric, aim.threshold_metric)
    code = cache(lambda name: reader.code(by_name[name], metrics))
    plan = Plan(suite, registry, aim, {p.dataset.name: p for p in problems}, by_name, code)
    for name, contender in by_name.items():
        if isinstance(contender.method, Ensemble) and not plan.members:
            raise InputError(f"{name!r} is made from the run's other methods: name some beside it.")
    return plan
