"""A plan as the records of a run in which no job has finished yet."""

from dataclasses import replace
from typing import cast

import numpy as np

from imbench.data.splits import Split, split_groups
from imbench.evaluation.protocol import PROTOCOL
from imbench.planning.plan import Plan
from imbench.planning.problem import Problem
from imbench.registry.contender import Contender
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, Settings, SplitRecord

# The suite's keys that a run's settings and declarations repeat.
SETTINGS = {"metric", "threshold_metric", "variant", "review", "precision", "monotone", "seed"}
SETTINGS |= {"splits", "tuning", "limits"}
DECLARATIONS = {"custom_methods", "custom_samplers", "sweeps"}


def describe_plan(plan: Plan) -> RunRecord:
    suite, aim = plan.suite, plan.aim
    settings = suite.model_dump(mode="json", include=SETTINGS, exclude_none=True) | {
        "protocol": PROTOCOL,
        "metric": aim.metric.name,
        "threshold_metric": aim.threshold_metric.name,
    }
    return RunRecord(
        suite=suite.name,
        description=suite.description,
        settings=cast(Settings, settings),
        datasets=tuple(map(_dataset_record, plan.problems.values())),
        methods=tuple(_method_record(contender, plan) for contender in plan.contenders.values()),
        jobs=(),
        declarations=suite.model_dump(mode="json", include=DECLARATIONS, exclude_defaults=True),
    )


def _dataset_record(problem: Problem) -> DatasetRecord:
    if problem.original:
        table = _dataset_record(problem.original)
        return replace(table, name=problem.dataset.name, version=problem.version)
    data, groups = problem.dataset, split_groups(problem.dataset, problem.splits)
    counts = np.bincount(data.y, minlength=len(data.labels)).tolist()
    codes = None if groups is None else np.unique(groups, return_inverse=True)[1].astype(np.int64)

    def tested(split: Split) -> SplitRecord:
        rows, truth = split.test, data.truth.take(split.test)
        own = None if codes is None else codes[rows]
        return SplitRecord(
            data.rows[rows], truth.y, split.fingerprint, truth.weights, truth.row_costs, own
        )

    costs = data.cost_matrix
    return DatasetRecord(
        name=data.name,
        spec=problem.spec.model_dump(mode="json", exclude_defaults=True),
        fingerprint=data.fingerprint,
        n_rows=len(data.y),
        n_features=data.X.shape[1],
        n_positive=counts[1] if len(counts) == 2 else min(counts),
        origin=data.origin,
        citation=data.citation,
        cost_matrix=None if costs is None else tuple(map(tuple, costs.tolist())),
        splits=tuple(map(tested, problem.outer)),
        labels=tuple(map(str, data.labels)),
        class_counts=tuple(counts),
        n_categorical=sum(dtype == "category" for dtype in data.X.dtypes),
        description=data.description,
        domain=data.domain,
        licence=data.licence,
    )


def _method_record(contender: Contender, plan: Plan) -> MethodRecord:
    method, parts = contender.method, contender.parts
    files, modules = plan.registry.files, contender.plugin_modules
    samplers = "+".join(sampler.name for sampler in contender.samplers)
    return MethodRecord(
        name=contender.name,
        description=", then: ".join(part.description for part in parts if part.description),
        citation="; ".join(part.citation for part in parts if part.citation),
        version="+".join(str(part.version) for part in parts),
        encoding=method.encoding,
        fingerprint=plan.code(contender.name).fingerprint,
        family=method.family,
        standing=method.standing,
        base=method.name if samplers else method.base,
        remedy=samplers or method.remedy,
        plugin_files=tuple(file.path.name for file in files if file.module_name in modules),
    )
