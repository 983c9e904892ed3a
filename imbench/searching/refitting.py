"""From a run's plan to a model: tune on folds of all the rows under its budget, then fit on all."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from imbench.data.splits import Split, inner_splits
from imbench.deployment.model import Model
from imbench.errors import InputError, NotApplicable
from imbench.evaluation.blend import Blend
from imbench.evaluation.tuning import EqualBudgets, EveryTrialFailed
from imbench.planning.plan import Plan
from imbench.registry.records import BASELINE_PREFIX
from imbench.running.workers import Workers
from imbench.searching.search import Candidate, Search


def refit_method(
    plan: Plan, method: str, dataset: str, variant: str, members: Sequence[str], workers: Workers
) -> Model:
    """`members` are the methods that an ensemble may choose among."""
    if method.startswith(BASELINE_PREFIX):
        raise InputError(f"{method!r} is a column of the table, not a model to fit.")
    suite, problem = plan.suite, plan.problems[dataset]
    table, rows = problem.dataset, np.arange(len(problem.dataset.y))
    inner = inner_splits(table, rows, suite.splits, suite.tuning.inner_folds, suite.seed)
    problem = replace(problem, outer=[Split(rows, rows[:0])], inner=[inner], seeds=[suite.seed])
    contenders = {name: plan.contenders[name] for name in members or [method]}
    aim = replace(plan.aim, trials=1) if variant == "default" else plan.aim
    plan = replace(plan, aim=aim, problems={dataset: problem}, contenders=contenders)
    policy = EqualBudgets(contenders.values(), aim, suite.seed)

    with closing(workers.executor(plan)) as executor:
        search = Search(plan, table, executor)
        search.run(policy, goes_on=lambda: _keeps_leaders(search, policy))
        chosen = {name: _chosen(search, policy, name, variant) for name in contenders}
        scores = {name: each.out_of_fold.score for name, each in chosen.items()}
        weights = Blend.select(
            search.truth, [each.member for each in chosen.values()], scores
        ).weights
        refits = search.refitted([chosen[name] for name in weights], rows, table.weights)
    parts = {refits[chosen[name]]: weight for name, weight in weights.items()}
    blend = search.blend(parts, decides=variant == "thresholded")
    if not members and variant != "thresholded":
        blend = Blend((replace(blend.members[0], calibration=None),))
    return search.model(method, blend, list(parts))


def _keeps_leaders(search: Search, policy: EqualBudgets) -> bool:
    """The other trials' models would only fill the memory."""
    for name, each in list(search.candidates.items()):
        scored = (trial.out_of_fold for trial in policy.tuners[each.method].trials)
        if not any(scores is each.out_of_fold for scores in scored):
            del search.candidates[name]
    return True


def _chosen(search: Search, policy: EqualBudgets, method: str, variant: str) -> Candidate:
    try:
        best = search.candidates[f"{method} (trial {policy.tuners[method].best(variant)})"]
    except (EveryTrialFailed, NotApplicable) as reason:
        raise InputError(f"{method!r} cannot be fitted on all the rows. {reason}") from None
    return replace(best, member=replace(best.member, name=method))
