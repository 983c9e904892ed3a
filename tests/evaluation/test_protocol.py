"""Jobs run in this process, where a spy can see every call."""

from inspect import signature
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

from imbench import Method, NotApplicable, Sampler
from imbench.encoding.encoders import make_encoder
from imbench.evaluation.fitting import encode_fold, resample
from imbench.evaluation.folds import Folds
from imbench.evaluation.job import evaluate
from imbench.evaluation.outcome import VARIANTS
from imbench.evaluation.spaces import Space
from imbench.evaluation.trial import run_trial
from imbench.evaluation.tuning import Tuner
from imbench.planning.custom_methods import CustomMethod
from imbench.planning.plan import plan_run
from imbench.planning.suite import validate_suite
from imbench.registry.building import build, load_class
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry

pytestmark = pytest.mark.slow

REGISTRY = Registry()
CALLS = []


class Spy(ClassifierMixin, BaseEstimator):
    def __init__(self, knob=0.0):
        self.knob = knob

    def fit(self, X, y):
        self.rows_ = set(X["row"])
        CALLS.append(("fit", self.rows_, set()))
        return self

    def predict(self, X):
        CALLS.append(("predict", self.rows_, set(X["row"])))
        return (X["x"] > self.knob).to_numpy()


class SpySampler(BaseEstimator):
    def __init__(self, knob=0.0):
        self.knob = knob

    def fit_resample(self, X, y):
        CALLS.append(("resample", set(X["row"]), set()))
        return X, y


def knob(trial, data):
    return {"knob": trial.suggest_float("knob", -1, 1)}


def untimed_trials(outcome):
    return [trial | {"seconds": 0} for trial in outcome.provenance["trials"]]


def table(rows=120, signal=1.5, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rows) % 5 == 0)
    x = rng.normal(size=rows) + signal * y
    return pd.DataFrame({"row": np.arange(rows) + 0.5, "x": x, "y": y.astype(int)})


def planned(contender, frame, trials=4, entry=(), **suite):
    content = {
        "name": "t",
        "splits": {"folds": 2},
        "tuning": {"trials": trials, "inner_folds": 2},
        "datasets": [{"source": "t", "target": "y", **dict(entry)}],
    }
    return plan_run(validate_suite(content | suite, "t"), REGISTRY, [contender], Path(), frame)


class FirstJob:
    def __init__(self, contender, frame, trials=4, **options):
        self.contender, self.plan = contender, planned(contender, frame, trials, **options)
        self.problem = self.plan.problems["t"]
        self.dataset, self.outer = self.problem.dataset, self.problem.outer[0]
        self.y = self.dataset.y[self.outer.test]

    def run(self, contender=None, folds=None):
        problem = self.problem
        folds = folds or Folds(self.dataset, problem.splits)
        splits = self.outer, problem.inner[0]
        return evaluate(
            contender or self.contender, self.plan.aim, folds, *splits, problem.seeds[0]
        )


def test_a_spy_sees_no_test_row_until_everything_is_chosen():
    spy = Contender(
        Method("spy", Spy, space=knob, encoding="raw"), (Sampler("s", SpySampler, space=knob),)
    )
    job = FirstJob(spy, table())
    test_rows = set(job.outer.test + 0.5)
    CALLS.clear()
    outcome = job.run()
    assert all(not trained & (test_rows | asked) for _, trained, asked in CALLS)
    asked = [asked for call, _, asked in CALLS if call == "predict"]
    tuning = asked.index(test_rows)
    assert tuning >= 6 and all(not rows & test_rows for rows in asked[:tuning])
    assert all(rows == test_rows for rows in asked[tuning:])
    trials = outcome.provenance["trials"]
    assert trials[0]["params"] == {}
    assert trials[1]["params"]["knob"] != trials[1]["params"]["sampler.knob"]


@pytest.mark.parametrize("encoding", ["onehot", "ordinal", "woe"])
def test_test_rows_change_no_choice_and_no_other_prediction(encoding):
    def space(trial, data):
        return {"C": trial.suggest_float("C", 1e-3, 1e3, log=True)}

    method = Method("m", LogisticRegression, space=space, encoding=encoding)
    job = FirstJob(Contender(method), table())
    before, dataset, outer = job.run(), job.dataset, job.outer
    dataset.X.iloc[outer.test[1:]] *= -50
    dataset.y[outer.test] ^= 1
    after = job.run()
    assert untimed_trials(after) == untimed_trials(before)
    for variant, prediction in before.predictions.items():
        assert after.predictions[variant].score[0] == prediction.score[0]
        assert after.predictions[variant].y_pred[0] == prediction.y_pred[0]


def test_the_threshold_picks_its_own_trial():
    class Shrunk(ClassifierMixin, BaseEstimator):
        """By default it ranks perfectly but flags nothing; tuned, it flags and ranks worse."""

        def __init__(self, knob=None):
            self.knob = knob

        def fit(self, X, y):
            return self

        def decision_function(self, X):
            return X["x"] - 99 if self.knob is None else X["x"] - 9 * (X["row"] % 3 < 2) - 15

        def predict(self, X):
            return self.decision_function(X) > 0

    job = FirstJob(Contender(Method("m", Shrunk, space=knob, encoding="raw")), table(signal=20))
    outcome, y = job.run(), job.y
    variants = outcome.provenance["variants"]
    assert variants["thresholded"]["trial"] == 0 != variants["tuned"]["trial"]
    score = {v: balanced_accuracy_score(y, p.y_pred) for v, p in outcome.predictions.items()}
    assert score["default"] == 0.5 < score["tuned"] < score["thresholded"] == 1


def test_a_failed_trial_does_not_fail_its_study():
    def space(trial, data):
        return {"C": -1.0 if trial.number == 0 else trial.suggest_float("C", 0.1, 1)}

    outcome = FirstJob(Contender(Method("m", LogisticRegression, space=space)), table()).run()
    assert outcome.status == "ok"
    assert [bool(t["error"]) for t in outcome.provenance["trials"]] == [False, True, False, False]


def test_a_metric_to_minimise_is_minimised():
    outcome = FirstJob(REGISTRY.contender("logistic"), table(), 6, metric="log_loss").run()
    values = [trial["value"] for trial in outcome.provenance["trials"]]
    finished = [value for value in values if value is not None]
    assert values[outcome.provenance["variants"]["tuned"]["trial"]] == min(finished) < max(finished)


@pytest.mark.parametrize("name", REGISTRY.expand(["[!et]*", "e[!n]*", "tabm", "*+cart"]))
def test_with_shuffled_labels_every_method_scores_at_chance(name):
    frame = table(rows=600)
    frame["y"] = np.random.default_rng(1).permutation(frame["y"])
    contender = REGISTRY.contender(name)
    # A leak would show in a few trees as well as in hundreds.
    if "n_estimators" in signature(load_class(contender.method.estimator)).parameters:
        small = CustomMethod(name="small", base=name, params={"n_estimators": 5})
        contender = Contender(small.method(REGISTRY.methods))
    job = FirstJob(contender, frame, trials=2)
    y = job.y
    for prediction in job.run().predictions.values():
        # With 60 positives among 300 rows the standard error of either is about 0.04.
        assert balanced_accuracy_score(y, prediction.y_pred) == pytest.approx(0.5, abs=0.13)
        assert roc_auc_score(y, prediction.score) == pytest.approx(0.5, abs=0.13)


def test_an_estimator_without_get_params_is_seeded_too():
    class Bare:
        def __init__(self, random_state=None):
            self.random_state = random_state

    assert build(Bare, {}, {}, None, seed=7).random_state == 7


class Stopper(ClassifierMixin, BaseEstimator):
    def fit(self, X, y, X_val=None, y_val=None, sample_weight=None, sample_weight_val=None):
        CALLS.append((X, X_val, sample_weight, sample_weight_val))
        return self

    def predict(self, X):
        return (X["x"] > 0.7).to_numpy()


@pytest.mark.parametrize("kind", ["kfold", "group", "time"])
def test_validation_rows_are_unresampled_training_rows_that_respect_the_splits(kind):
    frame = table(rows=900).assign(by=lambda t: t.index // 6, w=lambda t: t["row"])
    method = Method("m", Stopper, encoding="raw", validation=True, sample_weight=True)
    entry = {"weight": "w"} | ({} if kind == "kfold" else {kind: "by"})
    contender = Contender(method, (REGISTRY.samplers["ros"],))
    job = FirstJob(contender, frame, 1, entry=entry, splits={"kind": kind, "folds": 2})
    CALLS.clear()
    job.run()
    stopped = [call for call in CALLS if call[1] is not None]
    assert len(CALLS) == 3 and len(stopped) >= 2
    for (X, X_val, _, weights_val), split in zip(
        CALLS, [*job.problem.inner[0], job.outer], strict=True
    ):
        if X_val is None:
            continue
        fitted, spared = (rows["row"].to_numpy().astype(int) for rows in (X, X_val))
        assert sorted([*set(fitted), *spared]) == split.train.tolist()
        assert len(fitted) > len(set(fitted))
        assert weights_val / X_val["row"].to_numpy() == pytest.approx(
            1 / (split.train.mean() + 0.5)
        )
        assert kind == "kfold" or not set(fitted // 6) & set(spared // 6)
        assert kind != "time" or fitted.max() < spared.min()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["group", "time"])
@pytest.mark.parametrize("name", ["lightgbm", "lightgbm-features", "ebm", "tabm", "scorecard"])
def test_test_rows_move_no_early_stopping_and_no_learned_feature(name, kind):
    frame = table(rows=900).assign(by=lambda t: t.index // 6)
    options = {"entry": {kind: "by"}, "splits": {"kind": kind, "folds": 2}}
    job = FirstJob(REGISTRY.contender(name), frame, 2, **options)
    before = job.run()
    job.dataset.X.iloc[job.outer.test[1:]] *= -50
    job.dataset.y[job.outer.test] ^= 1
    after = job.run()
    assert untimed_trials(after) == untimed_trials(before)
    assert after.predictions["tuned"].score[0] == before.predictions["tuned"].score[0]


def test_a_seed_follows_the_training_rows_and_nothing_else():
    contender, frame = REGISTRY.contender("majority"), table()
    job = FirstJob(contender, frame)
    edited = frame.rename(columns={"x": "X"})
    edited.loc[job.outer.test, "X"] += 1
    assert FirstJob(contender, edited).problem.seeds[0] == job.problem.seeds[0]
    other = FirstJob(contender, frame.assign(x=frame["x"] + 1))
    assert not set(other.problem.seeds) & set(job.problem.seeds)


def test_failing_defaults_lose_only_their_variant():
    def space(trial, data):
        return {"C": trial.suggest_float("C", 0.1, 1)}

    method = Method("m", LogisticRegression, params={"C": -1}, space=space)
    outcome = FirstJob(Contender(method), table()).run()
    assert [outcome.status_of(v) for v in VARIANTS] == ["error", "ok", "ok"]
    assert "'C' parameter" in outcome.reason


def test_a_method_that_refuses_every_trial_is_not_applicable():
    class Picky(Spy):
        def fit(self, X, y):
            raise NotApplicable("It needs images.")

    with pytest.raises(NotApplicable, match=r"^It needs images\.$"):
        FirstJob(Contender(Method("m", Picky, space=knob)), table()).run()


def test_the_search_is_told_where_the_defaults_lie():
    def space(trial, data):
        return {
            "C": trial.suggest_float("C", 0.01, 100, log=True),
            "tol": trial.suggest_float("tol", 0.1, 1),
            "max_iter": 10 * trial.suggest_int("max_iter", 1, 200),
            "class_weight": ["balanced", None][trial.suggest_categorical("class_weight", [0, 1])],
        }

    found = Space(Contender(Method("m", LogisticRegression, space=space)), None)
    assert found.place_of({}) == {"C": 1.0, "class_weight": 1}
    described = found.describe()
    assert described["C"]["range"] == "0.01 to 100, log scale"
    assert described["C"]["meaning"].startswith("Inverse of regularization strength")
    assert described["class_weight"]["range"] == "balanced, None"


def test_hopeless_trials_stop_after_one_fold_and_none_is_fitted_twice():
    def space(trial, data):
        return {"knob": [0.7, 0.0, 9, 9][trial.number % 4]}

    job = FirstJob(Contender(Method("m", Spy, space=space, encoding="raw")), table(400), 5)
    CALLS.clear()
    outcome = job.run()
    trials = outcome.provenance["trials"]
    assert trials[2]["value"] == trials[0]["value"]
    assert trials[3].get("stopped_after") == trials[4].get("stopped_after") == 1
    tested = {record["trial"] for record in outcome.provenance["variants"].values()}
    inner_fits = sum(trials[n].get("stopped_after", 2) for n in (0, 1, 3))
    assert sum(call == "fit" for call, *_ in CALLS) == inner_fits + len(tested)


@pytest.mark.parametrize("seed", range(3))
def test_a_trial_stops_at_the_first_fold_where_it_is_behind_the_best_so_far(seed):
    frame, tuning = table(400, seed=seed), {"trials": 12, "inner_folds": 4}
    spy = Contender(Method("m", Spy, space=knob, encoding="raw"))
    job = FirstJob(spy, frame, metric="roc_auc", tuning=tuning)
    folds, best = [frame.iloc[split.test] for split in job.problem.inner[0]], np.zeros(4)
    for trial in job.run().provenance["trials"]:
        cut = trial["params"].get("knob", 0)
        so_far = np.cumsum([roc_auc_score(fold["y"], fold["x"] > cut) for fold in folds])
        behind = np.flatnonzero(so_far[:-1] < best[:-1] - 1e-12)
        assert trial.get("stopped_after") == (behind[0] + 1 if len(behind) else None)
        if not len(behind) and so_far[-1] > best[-1] + 1e-12:
            best = so_far


@pytest.mark.parametrize("seed", range(3))
def test_a_search_for_several_places_stops_only_the_trials_behind_the_last_of_them(seed):
    frame = table(400, seed=seed)
    spy = Contender(Method("m", Spy, space=knob, encoding="raw"))
    job = FirstJob(spy, frame, metric="roc_auc")
    inner, folds = job.problem.inner[0], Folds(job.dataset, job.problem.splits)
    tuner = Tuner(spy, job.plan.aim, seed, places=3)
    tuner.info = folds.info(spy, inner[-1], seed)
    while len(tuner.trials) < 12:
        if request := tuner.draw() if tuner.trials else tuner.start({}):
            tuner.tell(request, run_trial(spy, request, job.plan.aim, folds, inner, seed))
    parts, finished = [frame.iloc[split.test] for split in inner], []
    for candidate in tuner.trials:
        cut = candidate.params.get("knob", 0)
        first, second = (roc_auc_score(part["y"], part["x"] > cut) for part in parts)
        ranked = sorted(finished, key=lambda trial: -round(sum(trial), 12))
        is_behind = len(ranked) >= 3 and first < ranked[2][0] - 1e-12
        assert (candidate.decision is None) == is_behind
        if not is_behind:
            finished.append((first, second))
    assert 3 < len(finished) < 12


def test_methods_share_a_resampled_fold_and_predict_as_they_would_alone():
    class Drawn(SpySampler):
        def fit_resample(self, X, y):
            CALLS.append("resample")
            rows = np.random.choice(len(y), len(y))
            return X[rows], y[rows]

    samplers = (Sampler("drawn", Drawn), REGISTRY.samplers["rus"])
    first, second = (Contender(Method(n, LogisticRegression), samplers) for n in "ab")
    job = FirstJob(first, table(), 1)
    alone, shared = job.run(second), Folds(job.dataset, job.problem.splits)
    CALLS.clear()
    job.run(first, shared)
    after = job.run(second, shared)
    assert CALLS == ["resample"] * 3
    assert (after.predictions["tuned"].score == alone.predictions["tuned"].score).all()


def test_stored_out_of_fold_scores_are_the_chosen_trials():
    job = FirstJob(REGISTRY.contender("logistic"), table(300), metric="roc_auc")
    outcome, first = job.run(), len(job.problem.inner[0][0].test)
    variants, y = outcome.provenance["variants"], job.problem.out_of_fold_truth(0).y
    assert variants["thresholded"]["trial"] == variants["tuned"]["trial"]
    for variant, score in outcome.out_of_fold.items():
        folds = [roc_auc_score(y[part], score[part]) for part in (slice(first), slice(first, None))]
        trial = outcome.provenance["trials"][variants[variant]["trial"]]
        assert np.mean(folds) == pytest.approx(trial["value"])


@pytest.mark.parametrize("encoding", ["onehot", "woe"])
def test_a_two_class_method_is_run_one_against_the_rest(encoding):
    frame = table(300)
    frame["y"] += 2 * ((frame["x"] < -0.8) & (frame["y"] == 0))
    frame["y"] = frame["y"].map({0: "a", 1: "b", 2: "c"})
    job = FirstJob(Contender(Method("m", LogisticRegression, encoding=encoding)), frame, 1)
    outcome, X, y, outer = job.run(), job.dataset.X, job.dataset.y, job.outer
    reference = OneVsRestClassifier(make_pipeline(make_encoder(encoding), LogisticRegression()))
    expected = reference.fit(X.iloc[outer.train], y[outer.train]).predict_proba(X.iloc[outer.test])
    assert outcome.predictions["default"].score == pytest.approx(expected)
    assert outcome.provenance["one_against_rest"]
    assert len(outcome.provenance["variants"]["thresholded"]["class_weights"]) == 3


def test_a_baseline_is_read_in_the_direction_that_the_training_rows_show():
    frame = table(300).assign(bureau=lambda t: (600 - 50 * t["x"]).mask(t.index == 5))
    job = FirstJob(REGISTRY.contender("majority"), frame, entry={"baseline": "bureau"})
    score = job.run(job.plan.contenders["baseline:bureau"]).predictions["thresholded"].score
    known = job.outer.test != 5
    assert (score[known] == -frame["bureau"].to_numpy()[job.outer.test[known]]).all()
    assert "bureau" not in job.dataset.X


def test_resampled_rows_have_their_origins_weights_and_stay_balanced():
    X, y = pd.DataFrame({"x": np.arange(60.0)}), np.arange(60) % 6 == 0
    weights = np.where(y, 1.0, 20.0) * (1 + np.arange(60) % 5)
    fold = encode_fold("ordinal", X, y, X, weights=weights)
    smote = resample(Registry().samplers["smote"], {}, fold, 0)
    totals = np.bincount(smote.y_train, smote.weights)
    assert totals[1] == pytest.approx(totals[0], rel=0.2)
    assert set(smote.weights[60:]) <= set(smote.weights[:60][y])
    cleaned = resample(Registry().samplers["tomek"], {}, fold, 0)
    assert np.average(cleaned.y_train, weights=cleaned.weights) < 0.03
