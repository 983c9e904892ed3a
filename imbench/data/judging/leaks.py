"""Single columns that predict the target too well."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from imbench.data.arrays import typed_columns
from imbench.data.columns.cells import cell_text
from imbench.data.dataset import Dataset
from imbench.data.judging.sample import MOST_ROWS
from imbench.data.sampling import thinned_rows
from imbench.errors import MOST_NAMES_SHOWN

# The balanced accuracy from which one column alone is too good to be true.
LEAK_ACCURACY = 0.97
# A column that beats this by two standard errors may be honest, but is worth a second look.
STRONG_ACCURACY = 0.9
# With fewer rows a column can separate a class by luck, and the sooner among several classes.
FEWEST_ROWS_OF_TWO, FEWEST_ROWS_OF_SEVERAL = 5, 25
MOST_STRAYS, BY_CHANCE = 0.001, 1e-6


class _Strength(NamedTuple):
    """How well a clue in one column tells the class `code` from the rest."""

    accuracy: float
    clue: str
    code: int


def leaks(dataset: Dataset, names: list[str]) -> Iterator[str]:
    """A warning for each of these columns that gives a class away, and one for all strong ones."""
    sample = _independent_rows(dataset, dataset.groups)
    y, is_binary, strong = dataset.y[sample], len(dataset.labels) == 2, {}
    for name, column in typed_columns(dataset.X[names].iloc[sample]).items():
        best = max(_strengths(column, y), default=None)
        if best and best.accuracy >= LEAK_ACCURACY:
            which = "the class" if is_binary else f"the class {dataset.labels[best.code]!r}"
            yield (
                f"Column {name!r} may give the target away (a leak): {best.clue} alone predicts "
                f"{which} with a balanced accuracy of {best.accuracy:.2f}. Unless it is known "
                "before the outcome, leave it out with `drop`."
            )
        elif best:
            strong[name] = best.accuracy
    if strong:
        first = sorted(strong, key=lambda name: -strong[name])[:MOST_NAMES_SHOWN]
        listed = ", ".join(f"{name!r} ({strong[name]:.2f})" for name in first)
        more = f" and {len(strong) - len(first):,} more" if len(strong) > len(first) else ""
        yield (
            f"Suspiciously strong alone, by balanced accuracy: {listed}{more}. A column that is "
            "not known before the outcome is a leak: leave it out with `drop`."
        )


def filled_afterwards(
    dataset: Dataset, names: list[str], groups: np.ndarray | None
) -> Iterator[str]:
    """A question for each column that is blank in one class, and filled for most of another."""
    rows = _independent_rows(dataset, groups)
    y, counts = dataset.y[rows], np.bincount(dataset.y[rows])
    for name, column in typed_columns(dataset.X[names].iloc[rows]).items():
        for state, is_filled in _fillings(column, y):
            filled = np.bincount(y[is_filled], minlength=len(counts))
            code = int((filled / counts).argmax())
            strays, others = filled.sum() - filled[code], len(y) - counts[code]
            if 2 * filled[code] <= counts[code] or strays > MOST_STRAYS * others:
                continue
            # The chance that so many filled rows would all fall into this class.
            places = np.arange(filled[code] - strays)
            if np.log((counts[code] - places) / (len(y) - places)).sum() < np.log(BY_CHANCE):
                yield (
                    f"Column {name!r} is {state} for {filled[code] / counts[code]:.0%} of the "
                    f"class {cell_text(dataset.labels[code])!r} and for "
                    f"{'next to ' if strays else ''}none of the other rows, as if it were filled "
                    f"in after the outcome. Leave it out with --drop {name!r} or, if it is known "
                    f"beforehand, keep it with --also-feature {name!r}."
                )
                break


def _fillings(column: pd.Series | np.ndarray, y: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    yield "filled", ~np.asarray(pd.isna(column))
    if isinstance(column, np.ndarray):
        yield "nonzero", np.abs(column) > 0
        return
    # Words for a blank, such as "no" or "none", are whatever the largest class has.
    usual = column[y == np.bincount(y).argmax()].mode()
    if len(usual):
        yield (
            f"other than {usual.iloc[0]!r}",
            ((column != usual.iloc[0]) & column.notna()).to_numpy(),
        )


def _independent_rows(dataset: Dataset, groups: np.ndarray | None) -> np.ndarray:
    """One row for each class of each group, or of each set of copies: the others add no proof."""
    rows = thinned_rows(dataset.y, MOST_ROWS)
    if groups is None:
        keys = pd.util.hash_pandas_object(dataset.X.iloc[rows], index=False).to_numpy()
    else:
        keys = groups[rows]
    first = rows[~pd.DataFrame({"key": keys, "y": dataset.y[rows]}).duplicated()]
    # Rows of a few yes-or-no answers are alike by nature.
    return first if groups is not None or len(first) > len(rows) / 20 else rows


def _strengths(column: pd.Series | np.ndarray, y: np.ndarray) -> Iterator[_Strength]:
    """The classes that the column tells from the rest suspiciously well."""
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    is_missing, totals = pd.isna(values), np.bincount(codes)
    is_ordered, counts = not isinstance(column.dtype, pd.CategoricalDtype), np.bincount(y)
    for code in [1] if len(counts) == 2 else range(len(counts)):
        rows = min(counts[code], len(y) - counts[code])
        if rows < (FEWEST_ROWS_OF_TWO if len(counts) == 2 else FEWEST_ROWS_OF_SEVERAL):
            continue
        own = np.bincount(codes[y == code], minlength=len(values))
        rest = totals - own
        lean = own / own.sum() - rest / rest.sum()
        accuracy, clue = 0.5 + abs(lean[is_missing].sum()) / 2, "whether it is missing"
        if accuracy < LEAK_ACCURACY:
            by_threshold = _by_threshold(lean, is_missing) if is_ordered else 0
            accuracy = max(accuracy, by_threshold, _by_table(own, rest), _by_table(rest, own))
            clue = "its value"
        variance = accuracy * (1 - accuracy) * (1 / own.sum() + 1 / rest.sum()) / 4
        if accuracy >= LEAK_ACCURACY or accuracy - 2 * variance**0.5 >= STRONG_ACCURACY:
            yield _Strength(accuracy, clue, code)


def _by_threshold(lean: np.ndarray, is_missing: np.ndarray) -> float:
    """The balanced accuracy of the best threshold. Missing values may fall on either side."""
    below = np.cumsum(np.append(0, lean[~is_missing]))
    return 0.5 + np.abs([below, below + lean[is_missing].sum()]).max() / 2


def _by_table(marked: np.ndarray, others: np.ndarray) -> float:
    """The balanced accuracy of flagging the values that are commoner in the marked class.

    Each row is left out of its own value's count; else every unique value would be a leak.
    """
    n_marked, n_others = marked.sum(), others.sum()
    found = marked[(marked - 1) / n_marked > others / n_others].sum()
    false_alarms = others[marked / n_marked > (others - 1) / n_others].sum()
    return (found / n_marked + 1 - false_alarms / n_others) / 2
