import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "carry_over.py"
carry_over = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def test_an_order_is_judged_on_the_datasets_and_methods_that_can_test_it():
    standard = pd.DataFrame({"a": 0.9, "b": 0.8, "c": 0.7, "old": 1.0}, ["small", "shared"])
    real = pd.DataFrame({"c": 0.6, "b": 0.8, "a": 0.7, "new": 1.0}, ["shared", "x", "y"])
    real.loc["shared", "a"] = 1.0

    known, new = carry_over.known_and_new(standard, real)

    assert (list(new.index), list(new.columns)) == (["x", "y"], ["a", "b", "c"])
    # Two neighbours swap: 1 - 6 * 2 / (3 * 8).
    assert list(carry_over.carried_over(known, new).values()) == pytest.approx([0.5, 0.5, 2, 0.1])


def test_halves_agree_only_as_far_as_the_methods_differ():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 60)))
    # Only the first 30 methods are good, and they are equally good.
    scores = noise - 100 * np.maximum(noise.columns - 29, 0)
    median = carry_over.between_halves(scores, 15).loc[0.5]
    assert median["Spearman's correlation"] > 0.8
    assert abs(median["among the best 20"]) < 0.3


def test_the_range_is_as_wide_as_the_datasets_disagree():
    rng = np.random.default_rng(0)
    known, new = (pd.DataFrame(rng.normal(size=(12, 25))) for _ in range(2))

    def correlations(step):
        quality = step * np.arange(25)
        found = carry_over.over_redrawn_datasets(known + quality, new + quality, 40)
        return found["Spearman's correlation"].tolist()

    assert correlations(step=100) == pytest.approx([1, 1])
    low, high = correlations(step=0)
    assert low < 0 < high
