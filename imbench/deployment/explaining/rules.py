"""The columns that a tree has chosen, and its strongest rules.

An estimator takes part by having ``chosen_features()``, the positions of its columns from the most
important, and ``paths(depth)``. Each path is a list of tests and the training rows of each class
that pass them. A test is a column's position, one of ``<=``, ``>``, ``in`` and ``not in``, a number
or some codes, and whether a missing value passes.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from imbench.data.columns.inference import Kind
from imbench.deployment.explaining.units import in_units
from imbench.encoding.coders import MOST_CODES, Codes, Indicators, ZScores
from imbench.encoding.ngrams import Ngrams
from imbench.evaluation.fitted import Fitted

DEPTH, RULES_PER_CLASS, DIGITS = 4, 5, 6
COLUMNS = ["rule", "label", "rows", "share", "lift"]

Test = tuple[int, str, Any, bool]


def has_rules(fit: Fitted) -> bool:
    return hasattr(fit.estimators[0], "paths") and hasattr(fit.encoders[0], "coders_")


def chosen_columns(fit: Fitted) -> list[str]:
    sources = fit.encoders[0].sources()
    return list(
        dict.fromkeys(sources[at] for own in fit.estimators for at in own.chosen_features())
    )


def strongest_rules(
    fit: Fitted, kinds: Mapping[str, Kind], labels: tuple[Any, ...]
) -> pd.DataFrame:
    """For the positive class or for each of several: groups of rows that do not overlap."""
    rows = []
    for code in [1] if len(labels) == 2 else range(len(labels)):
        estimator, own = (
            (fit.estimators[0], code) if len(fit.estimators) == 1 else (fit.estimators[code], 1)
        )
        (_, totals), *paths = estimator.paths(DEPTH)
        rate, taken = totals[own] / totals.sum(), list[list[Test]]()
        for tests, counts in sorted(
            paths, key=lambda path: -_strength(path[1][own], path[1].sum(), rate)
        ):
            share = counts[own] / counts.sum()
            overlaps = any(all(map(tuple.__eq__, tests, other)) for other in taken)
            if share > rate and not overlaps and len(taken) < RULES_PER_CLASS:
                taken.append(tests)
                rule = " and ".join(_conditions(tests, fit.encoders[0], kinds))
                rows.append((rule, labels[code], counts.sum(), share, share / rate))
    return pd.DataFrame(rows, columns=COLUMNS)


def _strength(own: float, rows: float, rate: float) -> float:
    """How many standard errors the rows' share of the class lies above the table's."""
    return (own - rows * rate) / np.sqrt(rows)


def _conditions(tests: list[Test], encoder: Any, kinds: Mapping[str, Kind]) -> Iterator[str]:
    sources = encoder.sources()
    # A later bound on the same side is the tighter one.
    last: dict[Any, Any] = {
        (at, sign, None if sign in "<=>" else n): (at, sign, *rest)
        for n, (at, sign, *rest) in enumerate(tests)
    }
    for at, sign, value, passes_missing in last.values():
        name = sources[at]
        coder = encoder.coders_[name]
        if isinstance(coder, Indicators):
            level = coder.names("")[at - sources.index(name)].removeprefix("=")
            yield f"{name} is {'not ' * (sign == '<=')}{level!r}"
        elif isinstance(coder, Codes):
            codes = np.minimum(np.arange(len(coder.levels)), MOST_CODES - 1)
            yield f"{name} {sign} {{{', '.join(map(repr, coder.levels[np.isin(codes, value)]))}}}"
        elif isinstance(coder, Ngrams):
            yield f"{coder.names(name)[at - sources.index(name)]} {sign} {value:.3g}"
        elif np.isinf(value):
            yield f"{name} is {'present' if sign == '<=' else 'missing'}"
        else:
            if isinstance(coder, ZScores):
                value = np.ldexp(value * coder.deviation + coder.mean, coder.exponent)
            bound = f"{name} {sign} {in_units(kinds[name], value, DIGITS)}"
            yield f"({bound} or missing)" if passes_missing else bound
