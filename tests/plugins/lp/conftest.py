import numpy as np
import pytest


@pytest.fixture
def table():
    """A maker of seeded tables whose classes overlap, away from the origin and in mixed units."""

    def make(rows=60, columns=3, *, seed=0, positives=0.2, shift=0.9):
        random = np.random.default_rng(seed)
        y = (np.arange(rows) < max(2, rows * positives)).astype(int)
        direction = random.choice([-1, 1], columns) / np.sqrt(columns)
        X = random.normal(size=(rows, columns)) + shift * np.outer(y, direction)
        return X * random.uniform(0.5, 2, columns) + random.normal(size=columns), y

    return make


@pytest.fixture
def mean_deviations():
    """The negatives' and the positives' mean deviation, from the model's scores alone."""

    def recompute(model, X, y):
        margin = float(model.normalisation == "margin")
        deviations = np.maximum(margin - (2 * y - 1) * model.decision_function(X), 0)
        return np.array([deviations[y == label].mean() for label in (0, 1)])

    return recompute
