"""Training rows in the form that the solvers work on."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

# A column is dependent when earlier ones explain all but this share of its variance.
UNEXPLAINED = 1e-10


@dataclass(frozen=True, eq=False)
class Sample:
    """Distinct rows over independent, standardised columns.

    A function is a vector ``theta`` of coefficients followed by the intercept, and
    ``signed @ theta`` is how far each row lies on its own side of it.

    Attributes
    ----------
    signed
        The rows with a 1 appended, negated in the negative class.
    counts
        How many training rows each one stands for.
    columns
        The columns of the training table that were kept.
    """

    signed: np.ndarray
    counts: np.ndarray
    positive: np.ndarray
    columns: np.ndarray
    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, positive: np.ndarray) -> Sample:
        centre = X.mean(axis=0)
        centred = X - centre
        products = centred.T @ centred / len(X)
        scale = np.sqrt(products.diagonal())
        varying = np.flatnonzero(
            np.not_equal(X, X[0]).any(axis=0) & (scale > 1e-13 * np.abs(centre))
        )
        correlations = products[np.ix_(varying, varying)] / np.outer(scale[varying], scale[varying])
        columns = varying[_independent_columns(correlations, len(X) - 1)]
        signed = np.ones((len(X), len(columns) + 1))
        np.divide(centred.take(columns, axis=1), scale[columns], out=signed[:, :-1])
        signed *= np.where(positive, 1.0, -1.0)[:, None]
        rows, counts = _distinct_rows(signed)
        return cls(signed[rows], counts, positive[rows], columns, centre[columns], scale[columns])

    @property
    def sizes(self) -> np.ndarray:
        """The number of training rows in the negative and in the positive class."""
        return self.class_totals(1.0)

    def class_totals(self, values: np.ndarray | float) -> np.ndarray:
        return np.bincount(self.positive, self.counts * values, minlength=2)

    def row_weights(self, class_weights: np.ndarray) -> np.ndarray:
        return self.counts * np.where(self.positive, class_weights[1], class_weights[0])

    def mean_deviations(self, theta: np.ndarray, margin: float = 0.0) -> np.ndarray:
        return self.class_totals(np.maximum(margin - self.signed @ theta, 0)) / self.sizes

    def errors(self, theta: np.ndarray) -> np.ndarray:
        """Each class's number of rows that are not strictly on their own side."""
        return self.class_totals(self.signed @ theta <= 0)

    def in_table_units(self, theta: np.ndarray) -> tuple[np.ndarray, float]:
        coef = theta[:-1] / self.scale
        return coef, float(theta[-1] - coef @ self.centre)

    def from_table_units(self, coef: np.ndarray, intercept: float) -> np.ndarray:
        return np.append(coef * self.scale, intercept + coef @ self.centre)


def _independent_columns(correlations: np.ndarray, most: int) -> list[int]:
    """Eliminate from left to right, so that of two copies the first stays."""
    unexplained = correlations.copy()
    kept: list[int] = []
    for column in range(len(unexplained)):
        variance = unexplained[column, column]
        if variance > UNEXPLAINED and len(kept) < most:
            kept.append(column)
            unexplained -= np.outer(unexplained[column], unexplained[column] / variance)
    return kept


def _distinct_rows(table: np.ndarray) -> tuple[np.ndarray | slice, np.ndarray]:
    """Where each distinct row first occurs, in table order, and how often it does."""
    if len(np.unique(table[:, 0])) == len(table):
        return slice(None), np.ones(len(table))
    keys = table.view(np.dtype((np.void, table.strides[0]))).ravel()
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    order = np.argsort(first)
    return first[order], counts[order].astype(float)
