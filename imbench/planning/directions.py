"""Holding a run's methods to the directions that the user has given to some columns."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from imbench.data.columns.names import find
from imbench.data.dataset import Dataset
from imbench.errors import InputError
from imbench.registry.contender import Contender
from imbench.registry.records import Ensemble

logger = logging.getLogger(__name__)


def constrained(
    contenders: Sequence[Contender], trends: Mapping[str, str], datasets: Iterable[Dataset]
) -> Sequence[Contender]:
    """Those that can keep the `trends`, set to keep them. The others are named."""
    if not trends:
        return contenders
    for dataset in datasets:
        trends = {_column(dataset, name): trend for name, trend in trends.items()}
    able = [c for c in contenders if c.method.monotone or isinstance(c.method, Ensemble)]
    if unable := ", ".join(each.name for each in contenders if each not in able):
        if not any(each.method.monotone for each in able):
            raise InputError(f"None of {unable} can keep `monotone`. Try lightgbm or scorecard.")
        logger.warning("These cannot keep `monotone`, and are left out: %s.", unable)
    return [_held(each, trends) for each in able]


def _column(dataset: Dataset, reference: str) -> str:
    name = find(reference, list(dataset.X), "monotone")
    if len(dataset.labels) > 2:
        raise InputError("`monotone` needs two classes. Name the `positive` labels.")
    if dataset.X[name].dtype == "category":
        raise InputError(f"`monotone` names {name!r}, whose categories have no order.")
    return name


def _held(contender: Contender, trends: Mapping[str, str]) -> Contender:
    method = contender.method
    if method.encoding == "woe":
        method = replace(method, binning={**method.binning, "monotone": dict(trends)})
    return replace(contender, method=method, monotone=tuple(sorted(trends.items())))
