import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.metrics import recall_score, roc_auc_score

import imbench
from imbench import InputError

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(module_bench):
    options = {"methods": ["logistic", "msd-margin"], "trials": 2, "folds": 2, "jobs": 1}
    return imbench.compare(module_bench.table, target="status", out=module_bench.out, **options)


def test_a_refitted_model_takes_raw_columns_and_gives_original_labels(results, module_bench):
    table, model = module_bench.table, results.refit("logistic")
    new = table.drop(columns="status").assign(region="never seen").iloc[:, ::-1]
    assert recall_score(table["status"], model.predict(new), pos_label="bad") > 0.6
    assert model.classes_.tolist() == ["bad", "good"]
    flagged = model.predict_proba(new)[:, 0] >= model.threshold
    assert (flagged == (model.predict(new) == "bad")).all()
    assert model.threshold < 0.5


def test_decision_scores_follow_scikit_learns_order_of_classes(results, module_bench):
    table, model = module_bench.table, results.refit("msd-margin")
    assert not hasattr(results.refit("msd-margin", variant="default"), "predict_proba")
    assert model.predict_proba(table)[:, 0].mean() == pytest.approx(0.2, rel=0.2)
    assert roc_auc_score(table["status"], model.decision_function(table)) > 0.75


def test_it_pickles_and_clones(results, module_bench):
    table, model = module_bench.table, results.refit("logistic")
    for copy in (pickle.loads(pickle.dumps(model)), clone(model).fit(table, table["status"])):
        np.testing.assert_array_equal(copy.predict_proba(table), model.predict_proba(table))


def test_reopened_results_refit_on_the_same_data_only(results, module_bench):
    table, reopened = module_bench.table, imbench.open_results(results.folder)
    assert reopened.refit("logistic", table=table).threshold == results.refit("logistic").threshold
    with pytest.raises(InputError, match="pass it again"):
        reopened.refit("logistic")
    with pytest.raises(InputError, match="has changed"):
        reopened.refit("logistic", table=table.iloc[1:])


class SurerWithMoreRows(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.scale_ = len(y) / 1000
        return self

    def decision_function(self, X):
        return self.scale_ * (X[:, 0] + 1)

    def predict(self, X):
        return self.decision_function(X) > 0


def test_threshold_and_calibration_suit_the_final_fit_and_not_those_of_the_folds(make_model):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(24_000, 1))
    y = rng.random(len(X)) < expit(1.5 * X[:, 0] - 3)
    table = pd.DataFrame(X[:4000]).assign(status=y[:4000])
    model = make_model(table, imbench.Method("surer", SurerWithMoreRows), review="5%")
    assert model.predict(X[4000:]).mean() == pytest.approx(0.05, abs=0.008)
    assert model.predict_proba(X[4000:])[:, 1].mean() == pytest.approx(y[:4000].mean(), rel=0.05)
