"""The policies, told invented results: no process starts and nothing is fitted."""

from collections import Counter

from sklearn.linear_model import LogisticRegression

from imbench import Method
from imbench.evaluation.aim import Aim
from imbench.evaluation.decision import Decision
from imbench.evaluation.trial import Trial
from imbench.evaluation.tuning import EqualBudgets
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry
from imbench.searching.clock import AgainstTheClock

METRIC = Registry().metrics["f1"]


def space(trial, data):
    return {"C": trial.suggest_float("C", 0.01, 100, log=True)}


def method(name, **options):
    return Contender(Method(name, LogisticRegression, **{"space": space} | options))


def played(policy, result=lambda request: 0.5, seconds=1.0, most=200):
    asked = []
    while len(asked) < most and (request := policy.ask()):
        asked.append(request)
        policy.tuners[request.method].info, value = None, result(request)
        ended = Trial({}, value, value, Decision(), seconds=seconds)
        policy.tell(request, Trial({}, error="ValueError: no") if value is None else ended)
    return asked


def clock(*contenders, left=100.0, weights=None, trials=100):
    aim = Aim(METRIC, METRIC, trials=trials)
    return AgainstTheClock(contenders, aim, 0, lambda: left, lambda: weights or {})


def test_equal_budgets_give_each_method_its_defaults_and_the_same_draws():
    policy = EqualBudgets(
        [method("a"), method("b"), method("c", space=None)], Aim(METRIC, METRIC, trials=5), 0
    )
    asked = played(policy)
    a, b, c = ([r.params for r in asked if r.method == name] for name in "abc")
    assert (len(a), a[0], b, c) == (5, {}, a, [{}])


def test_equal_budgets_wait_for_a_methods_trial_before_its_next():
    policy = EqualBudgets([method("a"), method("b")], Aim(METRIC, METRIC, trials=5), 0)
    assert [policy.ask().method, policy.ask().method, policy.ask()] == ["a", "b", None]


def test_starts_come_in_their_order_and_a_newcomer_gets_its_share():
    a = method("a", starts={1: {}, 3: {"C": 3}, 9: {"C": 9}})
    asked = played(clock(a, method("b", starts={2: {"C": 2}}), method("new")), most=5)
    order = [(request.method, request.params.get("C")) for request in asked]
    assert order == [("a", None), ("new", None), ("b", 2), ("a", 3), ("a", 9)]


def test_tuning_favours_the_blends_members_and_ends_when_the_spaces_are_spent():
    policy = clock(method("a"), method("b"), weights={"b": 1.0})
    counts = Counter(request.method for request in played(policy, most=16))
    assert counts["b"] > 2 * counts["a"] > 0
    played(policy)
    assert [len(tuner.trials) for tuner in policy.tuners.values()] == [15, 15]


def test_a_failing_method_is_dropped_with_its_reason():
    policy = clock(method("a"), method("b"), trials=8)
    asked = played(policy, lambda request: None if request.method == "a" else 0.5)
    assert Counter(request.method for request in asked) == {"a": 3, "b": 8}
    assert policy.failures == {"a": "ValueError: no"}


def test_no_trial_starts_that_would_not_finish():
    assert [request.seconds for request in played(clock(method("a"), left=2.0), seconds=5.0)] == [
        2.0
    ]
