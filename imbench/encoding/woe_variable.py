"""One variable's bins, with their weights of evidence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from imbench.encoding.category_codes import MISSING
from imbench.encoding.woe_bins import SIGNS, Bin, Binner, Intervals, Levels
from imbench.errors import InputError

NUMERIC_KINDS = {"floating", "integer", "mixed-integer-float", "decimal"}
MIXED_KINDS = {"mixed", "mixed-integer"}
TIME_KINDS = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "period"}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    classes: Intervals | Levels
    bins: list[Bin]
    woe: np.ndarray
    information: np.ndarray

    @classmethod
    def of(
        cls, name: str, column: pd.Series, binner: Binner, smoothing: float, trend: str
    ) -> Variable:
        kind = infer_dtype(column)
        if kind in TIME_KINDS:
            raise InputError(f"Column {name!r} holds dates or durations: turn them into numbers.")
        if kind in MIXED_KINDS:
            raise TypeError(
                f"Column {name!r} mixes types: the argument must be all strings or all numbers."
            )
        if kind not in NUMERIC_KINDS and trend in SIGNS:
            raise InputError(f"Column {name!r} holds categories, which have no direction.")
        is_numeric = kind in NUMERIC_KINDS
        classes, bins = binner.numeric(column, trend) if is_numeric else binner.categorical(column)
        counts = np.array([(bin_.rows - bin_.bads, bin_.bads) for bin_ in bins]) + smoothing
        goods, bads = (counts / counts.sum(axis=0)).T
        woe = np.log(goods / bads)
        if trend in SIGNS:
            # Smoothing draws a small bin further than its neighbours, perhaps past them.
            ordered = [at for at, bin_ in enumerate(bins) if bin_.members != [MISSING]]
            woe[ordered] = -SIGNS[trend] * np.maximum.accumulate(-SIGNS[trend] * woe[ordered])
        return cls(name, classes, bins, woe, (goods - bads) * woe)

    @property
    def kept(self) -> bool:
        return len(self.bins) > 1

    def encode(self, column: pd.Series) -> np.ndarray:
        by_code = np.zeros(len(self.classes) + 2)
        for bin_, woe in zip(self.bins, self.woe, strict=True):
            by_code[bin_.members] = woe
        try:
            return by_code[self.classes.codes(column)]
        except ValueError as error:
            raise InputError(f"Column {self.name!r} held numbers in training: {error}") from error

    def table(self) -> pd.DataFrame:
        rows, bads = np.array([(bin_.rows, bin_.bads) for bin_ in self.bins]).T
        return pd.DataFrame(
            {
                "variable": self.name,
                "bin": [bin_.describe(self.classes.describe) for bin_ in self.bins],
                "rows": rows,
                "share": rows / rows.sum(),
                "goods": rows - bads,
                "bads": bads,
                "bad_rate": bads / rows,
                "woe": self.woe,
                "information_value": self.information,
            }
        )

    def to_record(self) -> dict[str, Any]:
        classes = self.classes
        return {
            "name": self.name,
            "edges": classes.edges.tolist() if isinstance(classes, Intervals) else None,
            "categories": classes.levels.tolist() if isinstance(classes, Levels) else None,
            "bins": [bin_._asdict() for bin_ in self.bins],
            "woe": self.woe.tolist(),
            "information": self.information.tolist(),
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Variable:
        classes = (
            Levels(pd.Index(record["categories"], dtype=object))
            if record["edges"] is None
            else Intervals(np.array(record["edges"], dtype=float))
        )
        woe, information = np.array(record["woe"]), np.array(record["information"])
        return cls(record["name"], classes, [Bin(**b) for b in record["bins"]], woe, information)
