"""A leaderboard's conclusion."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from imbench.errors import InputError
from imbench.ranking.comparison import Comparison, RowSource, side_by_side, with_result
from imbench.ranking.differences import Difference, Standing
from imbench.ranking.evidence import friedman_p
from imbench.ranking.grid import Grid
from imbench.ranking.significance import ALPHA

Basis = Literal["datasets", "rows", "splits", "none"]
# How far a close rival may trail, in shares of the score: on average, and at the interval's end.
CLOSE, SURELY_CLOSE = 0.02, 0.05


@dataclass(frozen=True)
class Verdict:
    """How one method stands against every other that has a result.

    Attributes
    ----------
    method, named
        The winner, unless the user named a method.
    rivals
        The lead of `method` over each, in the order of the ranking.
    basis
        What the tests rest on: several datasets, one table's rows and splits, its splits alone, or
        nothing (one split, without its rows).
    friedman_p
        Where it is given, no rival's adjusted p-value is below it.
    cheapest
        Of `method` and the ranked rivals close to it, the quickest to fit that never failed; None
        if none is close. A rival is close if it is not shown to differ, and trails by little.
    """

    method: str
    named: bool
    rivals: dict[str, Difference]
    basis: Basis
    friedman_p: float | None
    cheapest: str | None

    @property
    def tied(self) -> list[str]:
        return self._where("tied")

    @property
    def untested(self) -> list[str]:
        return self._where("untested")

    @property
    def worse(self) -> list[str]:
        """The rivals that are worse than `method`."""
        return self._where("better")

    @property
    def better(self) -> list[str]:
        """The rivals that are better than `method`."""
        return self._where("worse")

    def _where(self, standing: Standing) -> list[str]:
        return [name for name, lead in self.rivals.items() if lead.standing == standing]


def judge(
    grid: Grid,
    comparison: Comparison,
    *,
    test_share: float,
    against: str | None = None,
    rows: RowSource | None = None,
) -> Verdict | None:
    """The verdict on the winner or on the method `against`; None if no method has a result.

    `test_share` is the number of test rows over the number of training rows in a split. It and
    `rows` matter for a single dataset only.
    """
    finished = with_result(comparison)
    if against is not None and against not in finished:
        raise InputError(f"{against!r} has no score to compare; the leaderboard's notes say why.")
    if comparison.failed.all():
        return None
    method = finished[0] if against is None else against
    others = [name for name in finished if name != method]
    rivals = side_by_side(comparison, method, others, test_share=test_share, rows=rows)

    # A winner is picked after the fact, so the field must first be shown to differ at all.
    overall = friedman_p(comparison) if against is None else None
    rivals = {name: _no_surer_than(lead, overall or 0.0) for name, lead in rivals.items()}

    basis = _basis(comparison, bool(rows and others and rows(method, others)))
    # With a wide interval even a useless method is tied, and it is always quickest.
    size = abs(grid.dataset_means(comparison.metric)[method].mean())
    close = [name for name, lead in rivals.items() if _is_close(lead, size)]
    cheapest = _cheapest(grid, [method, *close]) if close and basis != "none" else None
    return Verdict(method, against is not None, rivals, basis, overall, cheapest)


def _no_surer_than(lead: Difference, p_value: float) -> Difference:
    standing = "tied" if p_value >= ALPHA and lead.standing != "untested" else lead.standing
    return replace(lead, adjusted_p=max(lead.adjusted_p, p_value), standing=standing)


def _is_close(lead: Difference, size: float) -> bool:
    is_little = lead.mean <= CLOSE * size and lead.high <= SURELY_CLOSE * size
    return is_little and lead.standing in ("tied", "untested") and lead.low <= 0


def _basis(comparison: Comparison, has_rows: bool) -> Basis:
    if len(comparison.datasets) > 1:
        return "datasets"
    return "rows" if has_rows else "splits" if len(comparison.splits) > 1 else "none"


def _cheapest(grid: Grid, methods: list[str]) -> str | None:
    seconds = grid.means("fit_seconds")[methods].to_numpy()
    return None if np.isnan(seconds).all() else methods[np.nanargmin(seconds)]
