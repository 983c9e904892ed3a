"""Signs that a dataset would give a falsely good, or a meaningless, result."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from imbench.data.dataset import Dataset

# Five test rows of the rarer class in each of five folds.
FEW_ROWS = 25
# The balanced accuracy from which one column alone is too good to be true.
LEAK_ACCURACY = 0.97
# With fewer rows of a class, a column can separate it by luck.
FEWEST_ROWS_FOR_A_LEAK = 5
SAMPLE_PER_CLASS = 20_000
FEWEST_ROWS_FOR_AN_ID = 20
_ID_NAME = re.compile(r"(^|[\W_])(?i:id|no|nr|key|index|row|number|unnamed)($|[\W_])|[a-z]I[dD]$")


def risks(dataset: Dataset) -> list[str]:
    """A warning for each thing that would falsify a comparison on this dataset."""
    sample = _sample(dataset.y)
    found = list(_class_sizes(dataset))
    for name, column in dataset.X.items():
        warning = _identifier(str(name), column) or _leak(column.iloc[sample], dataset.y[sample])
        if warning:
            found.append(f"Column {name!r} {warning}")
    return [*found, *_duplicates(dataset)]


def _class_sizes(dataset: Dataset) -> Iterator[str]:
    negatives, positives = np.bincount(dataset.y, minlength=2)
    count, kind = min((positives, "positives"), (negatives, "negatives"))
    if count < FEW_ROWS:
        yield f"Too few {kind}: with only {count}, scores depend much on the luck of the split."
    if positives > 2 * negatives:
        yield (
            f"The positive class {dataset.labels[1]!r} is the majority ({positives:,} of "
            f"{len(dataset.y):,} rows), so recall and precision do not describe the rare class."
        )


def _identifier(name: str, column: pd.Series) -> str | None:
    values = column.dropna()
    if len(values) < FEWEST_ROWS_FOR_AN_ID:
        return None
    is_category = isinstance(column.dtype, pd.CategoricalDtype)
    if not is_category and (values.to_numpy() % 1).any():
        return None
    count = values.nunique()
    is_named_so = bool(_ID_NAME.search(name))
    if is_category:
        is_id = (
            count > (0.2 if is_named_so else 0.8) * len(values) and count >= FEWEST_ROWS_FOR_AN_ID
        )
    else:
        is_counter = values.is_monotonic_increasing or values.max() - values.min() < 1.5 * count
        is_id = (is_counter and count > 0.98 * len(values)) or (
            is_named_so and 2 * count > len(values)
        )
    if not is_id:
        return None
    return (
        f"looks like an identifier (id): {count:,} different values in {len(values):,} rows. "
        "A method may learn the rows' order or identity from it. Leave it out with `drop`."
    )


def _sample(y: np.ndarray) -> np.ndarray:
    rng = np.random.default_rng(0)
    classes = (np.flatnonzero(y == label) for label in (0, 1))
    return np.concatenate([rng.permutation(rows)[:SAMPLE_PER_CLASS] for rows in classes])


def _leak(column: pd.Series, y: np.ndarray) -> str | None:
    if np.bincount(y, minlength=2).min() < FEWEST_ROWS_FOR_A_LEAK:
        return None
    is_missing = column.isna().to_numpy()
    accuracy = 0.5 + abs(is_missing[y == 1].mean() - is_missing[y == 0].mean()) / 2
    clue = "whether it is missing"
    if accuracy < LEAK_ACCURACY:
        accuracy, clue = _accuracy_by_value(column, y), "its value"
    if accuracy < LEAK_ACCURACY:
        return None
    return (
        f"may give the target away (a leak): {clue} alone predicts the class with a balanced "
        f"accuracy of {accuracy:.2f}. Unless it is known before the outcome, leave it out with "
        "`drop`."
    )


def _accuracy_by_value(column: pd.Series, y: np.ndarray) -> float:
    """The balanced accuracy of a look-up table of values or, for numbers, of the best cut."""
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    negatives, positives = (np.bincount(codes[y == c], minlength=len(values)) for c in (0, 1))
    lean = positives / positives.sum() - negatives / negatives.sum()
    by_table = max(_by_table(positives, negatives), _by_table(negatives, positives))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return by_table
    below_cut = np.cumsum(np.append(0, lean[pd.notna(values)]))
    # Missing values may fall on either side of the cut.
    gaps = np.abs([below_cut, below_cut + lean[pd.isna(values)].sum()])
    return max(by_table, 0.5 + gaps.max() / 2)


def _by_table(marked: np.ndarray, others: np.ndarray) -> float:
    """The balanced accuracy of flagging the values that are commoner in the marked class.

    Each row is left out of its own value's count; else every unique value would be a leak.
    """
    n_marked, n_others = marked.sum(), others.sum()
    found = marked[(marked - 1) / n_marked > others / n_others].sum()
    false_alarms = others[marked / n_marked > (others - 1) / n_others].sum()
    return (found / n_marked + 1 - false_alarms / n_others) / 2


def _duplicates(dataset: Dataset) -> Iterator[str]:
    rows = pd.DataFrame(
        {"features": pd.util.hash_pandas_object(dataset.X, index=False).to_numpy(), "y": dataset.y}
    )
    # Copies that share their group or time stay on one side of every split.
    for name, values in (("group", dataset.groups), ("time", dataset.times)):
        if values is not None:
            rows[name] = values
    if rows.shape[1] > 2:
        rows = rows.drop_duplicates()
    if copies := rows.duplicated(["features", "y"]).sum():
        yield (
            f"{copies:,} of {len(dataset.y):,} rows are duplicates of others and can straddle "
            "folds, which rewards memorising. If they are the same cases, remove the copies or "
            "split by `group`."
        )
