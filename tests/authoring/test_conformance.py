import threading
import warnings
from dataclasses import replace
from inspect import signature

import numpy as np
import pytest
from imblearn.under_sampling import RandomUnderSampler
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from imbench import InputError, Method, NotApplicable, Sampler, assert_conforms, check
from imbench.authoring.conformance import search_space
from imbench.authoring.conformance.checks import CHECKS, PRECONDITIONS
from imbench.registry.building import load_class
from imbench.registry.contender import why_unavailable
from imbench.registry.discovery import Registry

pytestmark = pytest.mark.slow


class Sound(ClassifierMixin, BaseEstimator):
    def __init__(self, depth=1):
        self.depth = depth

    def fit(self, X, y):
        if self.depth <= 0:
            raise ValueError("depth must be positive")
        self.weights_ = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
        return self

    def decision_function(self, X):
        return X @ self.weights_

    def predict(self, X):
        return (self.decision_function(X) > 1).astype(int)


class Unfittable(Sound):
    def fit(self, X, y):
        raise SystemExit("no licence")


class Infinite(Sound):
    def decision_function(self, X):
        return np.full(len(X), np.inf)


class ChangesItsParameter(Sound):
    def __init__(self, depth=1):
        self.depth = depth + 1


class HoldsALock(Sound):
    def fit(self, X, y):
        self.lock_ = threading.Lock()
        return super().fit(X, y)


class ForgetsWhenPickled(Sound):
    def __getstate__(self):
        return {**vars(self), "weights_": self.weights_ * 0}


class Unseeded(Sound):
    def fit(self, X, y):
        return super().fit(X + np.random.default_rng().normal(0, 0.01, X.shape), y)


class Inverted(Sound):
    def decision_function(self, X):
        return -super().decision_function(X)


class InvertedLabels(Sound):
    def predict(self, X):
        return 1 - super().predict(X)


class CentresTheBatch(Sound):
    def decision_function(self, X):
        return super().decision_function(X - X.mean(axis=0))


class FlagsAQuota(Sound):
    def predict(self, X):
        scores = self.decision_function(X)
        return (scores > np.quantile(scores, 0.8)).astype(int)


class ScalesInPlace(Sound):
    def fit(self, X, y):
        X *= 2
        return super().fit(X, y)


class ClipsTestRowsInPlace(Sound):
    def decision_function(self, X):
        return super().decision_function(X.clip(-1, 1, out=X))


class NeedsFivePositives(Sound):
    def fit(self, X, y):
        self.fifth_ = X[y == 1][4]
        return super().fit(X, y)


class DividesBySpread(Sound):
    def fit(self, X, y):
        return super().fit(X / X.std(axis=0), y)


class Declines(Sound):
    def fit(self, X, y):
        if y.sum() < 5:
            raise NotApplicable("It needs five positives.")
        return super().fit(X, y)


class SwapsClasses(GaussianNB):
    def predict_proba(self, X):
        each = super().predict_proba(X)
        return each if len(self.classes_) == 2 else each[:, ::-1]


class NeedsValidationRows(Sound):
    def fit(self, X, y, X_val, y_val):
        return super().fit(X, y)


class Idle(BaseEstimator):
    def fit_resample(self, X, y):
        return X[::-1], y[::-1]


class IdleAndSaysSo(Idle):
    def fit_resample(self, X, y):
        warnings.warn("Nothing to do.", stacklevel=1)
        return X, y


def with_space(space, estimator=Sound):
    return Method("spaced", estimator, space=space)


def clashing_choices(trial, data):
    return {
        "solver": trial.suggest_categorical("solver", ["liblinear", "lbfgs"]),
        "dual": trial.suggest_categorical("dual", [True, False]),
    }


BROKEN = [
    ("builds", Method("lost", "no_such_module:Classifier")),
    ("builds", Method("misnamed", Sound, params={"dept": 1})),
    ("fits", Unfittable),
    ("finite scores", Infinite),
    ("clones", ChangesItsParameter),
    ("pickles", HoldsALock),
    ("pickles", ForgetsWhenPickled),
    ("repeats under a seed", Unseeded),
    ("scores point to the positive class", Inverted),
    ("scores point to the positive class", InvertedLabels),
    ("rows are scored independently", CentresTheBatch),
    ("rows are scored independently", FlagsAQuota),
    ("input is not modified", ScalesInPlace),
    ("input is not modified", ClipsTestRowsInPlace),
    ("search space", with_space(lambda t, d: {"depth": t.suggest_int("depth", 0, 1000)})),
    ("search space", with_space(lambda t, d: {"width": t.suggest_int("width", 1, 2)})),
    ("search space", with_space(lambda t, d: {"depth": t.suggest_int("k", 3, d.n_positive)})),
    ("search space", with_space(lambda t, d: None)),
    ("search space", with_space(clashing_choices, LogisticRegression)),
    ("several classes", Method("two-only", Sound, multiclass=True)),
    ("several classes", Method("swapped", SwapsClasses, multiclass=True)),
    ("weighted rows", Method("unweighted", Sound, sample_weight=True)),
    ("fits", Method("unvalidated", Sound, validation=True)),
    ("tiny minority", Method("validated", NeedsValidationRows, validation=True)),
    ("tiny minority", NeedsFivePositives),
    ("constant columns", DividesBySpread),
    ("missing and unseen values", Method("gaps", Sound, encoding="ordinal")),
    ("missing and unseen values", Method("levels", GaussianNB, encoding="raw")),
]


@pytest.mark.parametrize(("name", "method"), BROKEN)
def test_a_broken_method_fails_just_its_check(name, method):
    report = check(method)
    assert not report.ok
    assert [failure.check for failure in report.failures] == [name]
    assert f"What to change: {report.failures[0].advice}" in str(report)


def test_every_check_has_a_broken_method():
    assert {name for name, _ in BROKEN} == {each.name for each in (*PRECONDITIONS, *CHECKS)}


@pytest.mark.parametrize(
    "method",
    [
        Sound,
        Sound(depth=3),
        Declines,
        DummyClassifier(),
        with_space(lambda t, d: {"depth": t.suggest_float("depth", 0, 1)}),
        Method("woe", Sound, encoding="woe"),
    ],
)
def test_sound_methods_pass(method):
    report = check(method)
    assert report.ok, str(report)
    assert len(report.passed) == len(PRECONDITIONS) + len(CHECKS)


BUNDLED = Registry()
# The checks ask how a model behaves, which a small one shows as well.
SMALL = {"n_estimators": 2, "n_rounds": 2, "max_rounds": 3, "n_stages": 2, "max_iter": 10}


def made_small(record, component):
    accepted = signature(load_class(component)).parameters

    def params(data):
        own = record.params(data) if callable(record.params) else record.params
        small = {name: value for name, value in SMALL.items() if name in accepted}
        bags = {"n_bags": 2} if "n_bags" in own else {}
        return {**own, **small, **bags}

    return replace(record, params=params)


@pytest.fixture
def few_fits(monkeypatch):
    monkeypatch.setattr(search_space, "DRAWS", 5)
    monkeypatch.setattr("imbench_baselines.easy_ensemble.SUBSETS", 2)
    monkeypatch.setattr("imbench.authoring.conformance.runner.Registry", lambda plugin: BUNDLED)


@pytest.mark.parametrize("name", [name for name in BUNDLED.methods if name != "tabicl"])
def test_every_bundled_method_passes(name, few_fits):
    method = BUNDLED.methods[name]
    assert method.family and method.standing
    if reason := why_unavailable([method]):
        pytest.skip(reason)
    assert_conforms(made_small(method, method.estimator))


@pytest.mark.parametrize("name", BUNDLED.samplers)
def test_every_bundled_sampler_passes(name, few_fits):
    sampler = BUNDLED.samplers[name]
    assert_conforms(made_small(sampler, sampler.sampler))


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("rus+ros", "rus+ros"),
        (RandomUnderSampler(), "RandomUnderSampler"),
        (IdleAndSaysSo, "IdleAndSaysSo"),
    ],
)
def test_samplers_are_checked_alone(given, name, few_fits):
    assert str(check(given)).endswith(f"\n{name} passes all 16 checks.")


def test_a_sampler_may_not_do_nothing_in_silence():
    (failure,) = check(Sampler("idle", Idle)).failures
    assert failure.problem == "idle returns its input without a warning."


def test_a_method_without_its_library_is_not_checked():
    with pytest.raises(InputError, match="pip install no-such-library"):
        check(Method("absent", "absent:Classifier", requires="no-such-library"))


def test_a_sampler_from_a_plugin_file_is_checked_too(tmp_path):
    plugin = tmp_path / "careless_sampler.py"
    plugin.write_text(
        "from sklearn.base import BaseEstimator\n"
        "from imbench import Sampler, hookimpl\n"
        "class Careless(BaseEstimator):\n"
        "    def fit_resample(self, X, y):\n"
        "        y[0] = 1 - y[0]\n"
        "        return X, y\n"
        "@hookimpl\n"
        "def imbench_samplers():\n"
        "    return [Sampler('careless', Careless)]\n"
    )
    with pytest.raises(AssertionError, match=r"Careless\.fit_resample changes the y"):
        assert_conforms("careless+cart", plugin=plugin)


def test_a_failure_points_at_the_authors_line_and_skips_what_depends_on_it():
    report = check(Unfittable)
    assert f"no licence ({__file__}, line" in report.failures[0].problem
    assert report.passed == ("builds",)
    assert len(report.skipped) == len(CHECKS) + 1


def test_an_unknown_name_is_bad_input():
    with pytest.raises(InputError, match="Unknown method 'no-such-method'"):
        check("no-such-method")
