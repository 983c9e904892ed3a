"""A model that is a sum over bins, as points for each bin."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite, log
from typing import Self

import numpy as np
import pandas as pd

from imbench.deployment.explaining.coefficients import linear_terms
from imbench.deployment.explaining.units import in_units
from imbench.deployment.model import Model
from imbench.encoding.category_codes import MISSING
from imbench.encoding.woe import WOEEncoder
from imbench.encoding.woe_bins import Bin, Intervals
from imbench.encoding.woe_variable import Variable
from imbench.errors import InputError
from imbench.escaping import spreadsheet_cell
from imbench.evaluation.calibration import Calibration


@dataclass(frozen=True, eq=False)
class Characteristic:
    """A column's points for each bin, and for whatever training never showed."""

    variable: Variable
    points: list[tuple[Bin, float]]
    neutral: float

    @property
    def of_missing(self) -> float:
        return next((own for bin_, own in self.points if MISSING in bin_.members), self.neutral)


@dataclass(frozen=True, eq=False, repr=False)
class Card:
    """More points are safer: `offset` + `factor` × the calibrated log odds of the negative class.

    Attributes
    ----------
    unused
        The model's columns that earn no points.
    """

    model: Model
    calibration: Calibration
    characteristics: list[Characteristic]
    unused: list[str]
    offset: float
    factor: float

    def __repr__(self) -> str:
        return f"Card({self.model.recipe.name!r}, columns={len(self.characteristics)})"

    @classmethod
    def of(cls, model: Model, base: float, odds: float, pdo: float) -> Self:
        """`base` points stand for `odds` negatives to a positive, and `pdo` more double those."""
        if not (isfinite(base + odds + pdo) and odds > 0 and pdo > 0):
            raise InputError("`odds` and `pdo` must be numbers above 0, and `base` a number.")
        encoder, terms, calibration = _sum_over_bins(model)
        factor = pdo / log(2)
        offset, per_unit = base - factor * log(odds), -factor * calibration.slope
        used = [v for v in encoder.variables_ if v.kept and terms[1:].get(v.name, 0.0)]
        if not used:
            raise InputError("The model gives every row the same score, so it has no scorecard.")
        shift = calibration.intercepts[1] - calibration.intercepts[0]
        neutral = (offset + per_unit * terms.iloc[0] - factor * shift) / len(used)
        characteristics = [
            Characteristic(
                v,
                [*zip(v.bins, neutral + per_unit * terms[1:][v.name] * v.woe, strict=True)],
                neutral,
            )
            for v in used
        ]
        unused = [variable.name for variable in encoder.variables_ if variable not in used]
        return cls(model, calibration, characteristics, unused, offset, factor)

    def probability(self, points: float) -> float:
        calibration = self.calibration
        shift = calibration.intercepts[1] - calibration.intercepts[0]
        score = np.array([((self.offset - points) / self.factor - shift) / calibration.slope])
        if calibration.floor is not None:
            score = 1 / (1 + np.exp(-score.clip(-700, 700)))
        return float(calibration.apply(score)[0])

    @property
    def cut_off(self) -> float | None:
        """A row with at most these points is positive. None where each row's costs decide."""
        if (threshold := self.model.threshold) is None:
            return None
        each = [
            [own.neutral, *(points for _, points in own.points)] for own in self.characteristics
        ]
        low, high = sum(map(min, each)) - 1, sum(map(max, each)) + 1
        while low < (middle := (low + high) / 2) < high:
            low, high = (middle, high) if self.probability(middle) >= threshold else (low, middle)
        return float(low)

    def table(self) -> pd.DataFrame:
        rows = [
            (own.variable.name, *row) for own in self.characteristics for row in self._rows(own)
        ]
        if (cut_off := self.cut_off) is not None:
            rows.append(("(cut-off)", f"{self.model.positive_label_} at or below", cut_off))
        return pd.DataFrame(rows, columns=["column", "bin", "points"])

    def csv(self) -> str:
        table = self.table()
        texts = {name: table[name].map(spreadsheet_cell) for name in ("column", "bin")}
        return table.assign(**texts).to_csv(index=False, lineterminator="\n")

    def _rows(self, own: Characteristic) -> Iterator[tuple[str, float]]:
        classes, kind = own.variable.classes, self.model.recipe.schema.kinds[own.variable.name]

        def words(members: list[int]) -> str:
            if isinstance(classes, Intervals):
                return classes.describe(members, lambda value: in_units(kind, value))
            return ", ".join(sorted(map(str, classes.levels[members])))

        yield from ((bin_.describe(words), points) for bin_, points in own.points)
        if not any(MISSING in bin_.members for bin_, _ in own.points):
            yield "missing", own.neutral
        if not isinstance(classes, Intervals):
            yield "any other", own.neutral


def _sum_over_bins(model: Model) -> tuple[WOEEncoder, pd.Series, Calibration]:
    recipe, (fit, *others) = model.recipe, [fit for fits in model.fits_ for fit in fits]
    encoder, calibration = fit.encoders[0], recipe.members[0].calibration
    if len(recipe.labels) > 2:
        reason = "it has several classes"
    elif others:
        reason = "it is a mean of several models' probabilities"
    elif not isinstance(encoder, WOEEncoder):
        reason = "it does not work on bins"
    elif not (terms := linear_terms(encoder, fit.estimators[0], _some_rows(model))):
        reason = "it is no sum over its bins"
    elif calibration is None or (model.threshold is None and not model.needs_costs):
        reason = "it has no calibration or no threshold, as only the thresholded variant has both"
    else:
        return encoder, terms[0], calibration
    raise InputError(
        f"The model {recipe.name!r} has no scorecard: {reason}. Fit one with --methods scorecard, "
        "or with one of the MSD or MCA forms."
    )


def _some_rows(model: Model) -> pd.DataFrame:
    if model.recipe.training is None:
        raise InputError("This model does not record its training table. Fit it again.")
    return model.recipe.training.invented_rows()
