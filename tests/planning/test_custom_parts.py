import tomllib

import numpy as np
import optuna
import pytest

from imbench import InputError
from imbench.authoring.conformance.tables import ordinary
from imbench.evaluation.fitting import data_info
from imbench.evaluation.spaces import suggest
from imbench.planning.custom_methods import CustomMethod
from imbench.planning.lineup import declare_custom_methods, lineup
from imbench.planning.suite import validate_suite
from imbench.registry.discovery import Registry

DECLARED = """
name = "own"
methods = ["thin+near+cart"]
datasets = [{ source = "offline:glass6" }]

[[custom_samplers]]
name = "thin"
sampler = "imblearn.under_sampling:RandomUnderSampler"
space = { sampling_strategy = { low = 0.5, high = 0.6 } }
multiclass = true

[[custom_samplers]]
name = "near"
base = "smote"
params = { k_neighbors = 1 }

[[custom_methods]]
name = "cart-weighted"
base = "cart"
params = { class_weight = "balanced" }
remedy = "class weights"

[[custom_methods]]
name = "shallow"
base = "lightgbm-weighted"
params = { num_leaves = 2 }
multiclass = false

[[custom_methods]]
name = "absent"
estimator = "absent:Classifier"
requires = "no-such-library"
"""


def contenders(text, folder):
    suite, registry = validate_suite(tomllib.loads(text), "The suite"), Registry()
    for _ in range(2):
        declare_custom_methods(suite, registry, folder)
    return {contender.name: contender for contender in lineup(suite, registry)}


def test_custom_samplers_are_chained_and_tuned(bench):
    chain, problem = contenders(DECLARED, bench.folder)["thin+near+cart"], ordinary()
    folds = problem.folds
    params = suggest(chain, optuna.create_study().ask(), folds.info(chain, problem.split, 0))
    assert 0.5 <= params["sampler.sampling_strategy"] <= 0.6
    assert "sampler2.ratio" in params and "sampler2.k_neighbors" not in params
    assert not chain.is_one_against_rest(3)
    trained = folds.train(chain, {"sampler.sampling_strategy": 0.5}, problem.split, 0)
    assert trained.fitted.estimators[0].tree_.n_node_samples[0] == 2 * 40


def test_a_custom_method_inherits_what_it_does_not_declare(bench, caplog):
    declared = contenders(DECLARED, bench.folder)
    weighted, shallow = declared["cart-weighted"].method, declared["shallow"].method
    assert (weighted.base, weighted.remedy, weighted.family) == ("cart", "class weights", "tree")
    assert (shallow.base, shallow.remedy, shallow.standing) == ("", "", "own")
    assert (shallow.validation, shallow.multiclass) == (True, False)
    assert "absent" not in declared
    assert "pip install no-such-library" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("k_neighbors", "k_neighbours", "Did you mean 'k_neighbors'"),
        ('base = "smote"', 'base = "smoet"', "Unknown sampler 'smoet'"),
        ('base = "smote"', "", "give either sampler = 'module:Class'"),
        ('name = "near"', 'name = "rus"', "claimed by both"),
        (
            "imblearn.under_sampling:RandomUnderSampler",
            "imblearn.ensemble:EasyEnsembleClassifier",
            "no fit_resample",
        ),
        ('base = "cart"', 'estimator = "sklearn.svm:SVC"', "a remedy needs the `base`"),
    ],
)
def test_mistakes_are_named(bench, old, new, message):
    with pytest.raises(InputError, match=message):
        contenders(DECLARED.replace(old, new), bench.folder)


def test_a_forest_without_its_bootstrap_is_not_tuned_to_draw_rows():
    info = data_info(np.arange(9000) % 2, 2, np.zeros(9, dtype=bool), None)
    for params in ({}, {"bootstrap": False}):
        custom = CustomMethod(name="m", base="random-forest", params=params)
        drawn = custom.method(Registry().methods).space(optuna.create_study().ask(), info)
        assert ("max_samples" in drawn) == (not params)
