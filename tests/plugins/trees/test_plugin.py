import subprocess
import sys
from pkgutil import resolve_name

import optuna
import pytest

from imbench import DataInfo
from imbench_trees.plugin import imbench_methods


@pytest.mark.parametrize("method", imbench_methods(), ids=lambda method: method.name)
@pytest.mark.parametrize("positives", [1, 3, 40])
def test_every_point_of_the_space_fits(method, positives, messy_table):
    X, y, categorical = messy_table(0, rows=100)
    y[:positives], y[positives:] = 1, 0
    data = DataInfo(
        n_rows=100,
        n_features=4,
        n_positive=positives,
        n_negative=100 - positives,
        categorical=categorical,
        cost_ratio=1.0,
    )
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    for _ in range(5):
        params = {**method.params(data), **method.space(study.ask(), data)}
        model = resolve_name(method.estimator)(**params).fit(X, y)
        assert model.is_categorical_.tolist() == categorical.tolist()
        assert model.predict_proba(X).sum(axis=1) == pytest.approx(1)


def test_listing_the_methods_imports_nothing_heavy():
    script = "import sys, imbench_trees.plugin as p; p.imbench_methods(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "optuna", "sklearn"} & set(modules)
