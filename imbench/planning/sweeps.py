"""A suite's ``[[sweeps]]``: datasets under growing damage, or a method along one parameter."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, JsonValue, model_validator

from imbench.data.dataset import Dataset, Version
from imbench.data.spec import Section
from imbench.data.splits import Split
from imbench.errors import unknown
from imbench.planning.custom_methods import CustomMethod
from imbench.registry.fingerprint import digest

Change = Literal["imbalance_ratio", "label_noise", "missing_values"]


class Sweep(Section):
    """Either a `change` to the training rows of `datasets` (by default all), or a `parameter`.

    Attributes
    ----------
    values
        The amounts of the `change`, or the values of the `parameter`.
    change
        What is done to the training rows.
    datasets
        The datasets that the `change` applies to. By default it applies to all.
    method
        In place of a `change`: the method whose `parameter` varies.
    parameter
        The parameter that is fixed at each value in turn, while the others are tuned.
    """

    values: list[JsonValue] = Field(min_length=1)
    change: Change | None = None
    datasets: list[str] = []
    method: str | None = None
    parameter: str | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        of_method = (self.method, self.parameter)
        if any(of_method) if self.change else not all(of_method) or self.datasets:
            raise ValueError("give either `change` and any `datasets`, or `method` and `parameter`")
        if len(set(map(value_text, self.values))) < len(self.values):
            raise ValueError("a value is given twice")
        if self.change == "imbalance_ratio":
            if not all(amount >= 1 for amount in self.amounts):
                raise ValueError("an imbalance ratio is at least 1")
        elif self.change and not all(0 < amount < 1 for amount in self.amounts):
            raise ValueError(f"{self.change} is a share above 0 and below 1, such as 0.1")
        return self

    @property
    def amounts(self) -> list[float]:
        """The values of a `change`."""
        numbers = [v for v in self.values if isinstance(v, int | float) and not isinstance(v, bool)]
        if len(numbers) < len(self.values):
            raise ValueError(f"the values of {self.change} must be numbers")
        return list(map(float, numbers))

    def versions(self, tables: Collection[str]) -> list[Version]:
        """Of the suite's datasets, which are named `tables`."""
        if self.change is None:
            return []
        if missing := [name for name in self.datasets if name not in tables]:
            raise unknown("dataset in a sweep:", missing[0], tables)
        chosen = self.datasets or tables
        return [Version(table, self.change, value) for table in chosen for value in self.amounts]

    def methods(self) -> list[CustomMethod]:
        """The method with its parameter fixed at each value; the others are tuned as usual."""
        if not (self.method and self.parameter):
            return []
        return [
            CustomMethod(
                name=swept_name(self.method, self.parameter, value),
                base=self.method,
                params={self.parameter: value},
            )
            for value in self.values
        ]


def swept_name(name: str, setting: str, value: JsonValue) -> str:
    """Of a dataset's version, or of a method with a fixed parameter.

    >>> swept_name("german", "imbalance_ratio", 20.0), swept_name("mlp", "layers", [8, 4])
    ('german@imbalance_ratio=20', 'mlp@layers=8x4')
    """
    return f"{name}@{setting}={value_text(value)}"


def value_text(value: JsonValue) -> str:
    """Without the marks that join methods, list them or make a pattern of a name."""
    if isinstance(value, list):
        return "x".join(map(value_text, value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace("+", "")
    text = value if isinstance(value, str) else json.dumps(value)
    return text.translate(str.maketrans("+,*?[]", "______"))


# Keeps these draws apart from those of the splits.
STREAM = 3


def version_of(
    dataset: Dataset, outer: Sequence[Split], version: Version, seed: int
) -> tuple[Dataset, list[Split]]:
    """The changed dataset and its outer splits.

    The draws depend on the seed alone, so a larger value does all that a smaller one does.
    """
    change, value = version.change, version.value
    rng, name = np.random.default_rng([seed, STREAM]), swept_name(dataset.name, change, value)
    X, y = dataset.X, dataset.y
    if change == "imbalance_ratio":
        priority = rng.random(len(y))
        thinned = [Split(_thinned(split.train, y, priority, value), split.test) for split in outer]
        fingerprint = digest([dataset.fingerprint, change, value])
        return replace(dataset, name=name, fingerprint=fingerprint), thinned

    damage = sha256()
    if change == "label_noise":
        y = _swapped(y, rng.permutation(len(y)), value)
        damage.update(y.tobytes())
    else:
        blank = np.column_stack([rng.random(len(y)) < value for _ in X.columns])
        X = X.mask(blank)
        damage.update(blank.tobytes())
    fingerprint = digest([dataset.fingerprint, change, damage.hexdigest()])
    # A row trains in one split and is tested in another, so it is there twice: clean, then damaged.
    both = replace(_followed_by(dataset, X, y), name=name, fingerprint=fingerprint)
    return both, [Split(split.train + len(y), split.test) for split in outer]


def _thinned(train: np.ndarray, y: np.ndarray, priority: np.ndarray, ratio: float) -> np.ndarray:
    """Fewer rows of the rarest class to raise the ratio, or of the larger ones to lower it."""
    sizes, rarest = np.bincount(y[train], minlength=y.max() + 1), _rarest(y)
    kept = np.minimum(sizes, round(ratio * sizes[rarest]))
    kept[rarest] = min(sizes[rarest], round(np.delete(kept, rarest).max() / ratio))
    ordered = train[np.argsort(priority[train], kind="stable")]
    return np.sort(np.concatenate([ordered[y[ordered] == c][:n] for c, n in enumerate(kept)]))


def _rarest(y: np.ndarray) -> int:
    """Of two equal classes, the positive."""
    return int(y.max() - np.bincount(y)[::-1].argmin())


def _swapped(y: np.ndarray, order: np.ndarray, share: float) -> np.ndarray:
    """That share of each smaller class trades labels with the largest, so no class changes size."""
    sizes = np.bincount(y)
    largest = sizes.argmax()
    members = [order[y[order] == code] for code in range(len(sizes))]
    drawn = [(rows[: round(share * len(rows))], len(rows)) for rows in members]
    del drawn[largest]
    # In the order in which a growing share reaches them.
    reached = np.concatenate([(np.arange(len(rows)) + 0.5) / size for rows, size in drawn])
    own = np.concatenate([rows for rows, _ in drawn])[np.argsort(reached, kind="stable")]
    own = own[: sizes[largest]]
    noisy = y.copy()
    noisy[members[largest][: len(own)]], noisy[own] = y[own], largest
    return noisy


def _followed_by(dataset: Dataset, X: pd.DataFrame, y: np.ndarray) -> Dataset:
    by_row = ("rows", "groups", "times", "weights", "row_costs")
    given = {name: values for name in by_row if (values := getattr(dataset, name)) is not None}
    twice: dict[str, Any] = {
        name: np.concatenate([values, values]) for name, values in given.items()
    }
    if dataset.baseline is not None:
        twice["baseline"] = pd.concat([dataset.baseline] * 2, ignore_index=True)
    X = pd.concat([dataset.X, X], ignore_index=True)
    return replace(dataset, X=X, y=np.concatenate([dataset.y, y]), **twice)
