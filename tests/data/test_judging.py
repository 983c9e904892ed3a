"""What a table leaves unsaid is measured: related rows, time, identifiers, and late columns."""

import calendar

import numpy as np
import pandas as pd
import pytest

import imbench
from imbench.data.judging.risks import risks
from imbench.data.spec import SplitSpec
from imbench.data.splits import outer_splits
from imbench.errors import InputError
from imbench.options import CompareOptions
from imbench.planning.one_table import plan_table
from imbench.registry.discovery import Registry

START = pd.Timestamp("2021-01-04")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def people(rng, rows, extra=0.0):
    X = rng.normal(size=(rows, 4)).round(3)
    chance = 1 / (1 + np.exp(2.2 - 0.8 * X[:, 0] - 0.5 * X[:, 1] - extra))
    return pd.DataFrame(X, columns=list("abcd")).assign(y=(rng.random(rows) < chance).astype(int))


def visits(rng, table, each=5):
    table = table.assign(who=np.arange(len(table))).loc[table.index.repeat(each)]
    return table.assign(amount=rng.gamma(2, 50, len(table))).sample(frac=1, random_state=0)


def keeps_together(dataset, who):
    who = np.asarray(who)
    splits = outer_splits(dataset, SplitSpec(), 0)
    return all(not {*who[split.train]} & {*who[split.test]} for split in splits)


def is_left_alone(dataset, table):
    is_random = dataset.groups is None and dataset.times is None
    return is_random and not dataset.questions and dataset.X.shape[1] == table.shape[1] - 1


@pytest.mark.parametrize(
    "naming",
    [
        lambda who: {"customer_id": who * 7 + 1000},
        lambda who: {"k": "C" + who.astype(str)},
        lambda who: {"contact": "p" + who.astype(str) + "@example.org", "k": who},
        lambda who: {},
    ],
)
def test_a_customers_rows_stay_in_one_fold(load, rng, naming):
    table = visits(rng, people(rng, 400))
    who = table.pop("who")
    dataset = load(table.assign(**naming(who)), target="y")
    assert keeps_together(dataset, who)
    assert list(dataset.X) == [*"abcd", "amount"]
    assert risks(dataset) == []


def test_customers_known_only_by_several_answers(load, rng):
    answers = pd.DataFrame(rng.integers(0, 6, (400, 7))).add_prefix("q")
    table = visits(rng, answers.assign(y=(rng.random(400) < 0.15).astype(int)))
    assert keeps_together(load(table.drop(columns="who"), target="y"), table["who"])


@pytest.mark.parametrize("copied", ["y >= 0", "y == 1"])
@pytest.mark.parametrize("is_numbered", [False, True])
def test_copies_stay_in_one_fold(load, rng, copied, is_numbered):
    table = people(rng, 900)
    table = pd.concat([table, *[table.query(copied)] * 2]).sample(frac=1, random_state=0)
    dataset = load(table.assign(row=range(len(table))) if is_numbered else table, target="y")
    assert keeps_together(dataset, table.index)
    assert list(dataset.X) == list("abcd")


CLOCKS = {
    "dates": lambda days: {"when": days},
    "digits": lambda days: {"when": days.strftime("%Y%m%d").astype(int)},
    "weeks": lambda days: {"week": (days - START).days // 7},
    "year and month": lambda days: {
        "Year": days.year,
        "Month": [calendar.month_abbr[month] for month in days.month],
    },
}


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_waves_are_tested_forward_in_time(load, rng, clock):
    days = START + pd.to_timedelta(rng.integers(0, 720, 4000), "D")
    month = 12 * (days.year - 2021) + days.month - 1
    dataset = load(people(rng, 4000, rng.normal(size=24)[month]).assign(**clock(days)), target="y")
    for split in outer_splits(dataset, SplitSpec(), 0):
        assert days[split.train].max() < days[split.test].min()


def test_a_rule_that_turns_round_is_tested_forward_in_time(load, rng):
    day, z = rng.integers(0, 700, 5000), rng.normal(size=5000)
    table = people(rng, 5000, 2 * z * np.where(day > 400, -1, 0.5))
    assert load(table.assign(z=z, sold=START + pd.to_timedelta(day, "D")), target="y").times.any()


def test_look_alikes_stay_what_they_are(load, rng):
    day, shop = rng.integers(0, 18_000, 4000), rng.integers(0, 120, 4000)
    table = people(rng, 4000, (day - 9000) / 3500 + np.sin(2.0 * shop)).assign(
        d=START - pd.to_timedelta(day, "D"),
        shop_id=[f"S{number}" for number in shop],
        shop_size=shop % 7,
        salary=rng.integers(100_000, 900_000, 4000),
        number_of_visits=rng.integers(0, 9000, 4000),
    )
    assert is_left_alone(load(table, target="y"), table)


@pytest.mark.parametrize("questions", [3, 9, 12])
def test_different_people_may_give_the_same_answers(load, rng, questions):
    table = pd.DataFrame(rng.integers(0, 2, (3000, questions))).add_prefix("q")
    table["y"] = (rng.random(3000) < 0.03 + 0.6 * table.q0 * (table.q1 ^ table.q2)).astype(int)
    assert is_left_alone(load(table, target="y"), table)


def test_a_date_that_may_be_a_trait_is_asked_about(load, rng):
    day = rng.integers(0, 1500, 4000)
    table = people(rng, 4000, (day - 750) / 300).assign(joined=START + pd.to_timedelta(day, "D"))
    with pytest.raises(InputError, match=r"--time 'joined'.*--split random"):
        plan_table(table, None, Registry(), CompareOptions(target="y", methods="cart"))
    assert is_left_alone(load(table, target="y", split="random"), table)


def test_the_choice_is_stored_and_reads_the_same_rows_again(load):
    rng = np.random.default_rng(0)
    table = visits(rng, people(rng, 300)).assign(row=range(1500))
    (problem,) = plan_table(
        table, None, Registry(), CompareOptions(target="y", methods="cart")
    ).problems.values()
    entry = problem.spec.model_dump(exclude_defaults=True, exclude={"source"})
    assert entry == {"target": "y", "split": "auto", "group": "who", "drop": ["row"]}
    assert load(table, **entry).fingerprint == problem.dataset.fingerprint


@pytest.mark.parametrize(
    "values", [np.arange(500)[::-1], [f"p{n % 90}@example.org" for n in range(500)]]
)
def test_an_identifier_is_left_out_unless_it_is_vouched_for(load, values):
    table = people(np.random.default_rng(0), 500).assign(x=values)
    assert "x" not in load(table, target="y").X
    assert "x" in load(table, target="y", also_feature="x").X


@pytest.mark.parametrize(("blank", "filled"), [(0, 9.5), (np.nan, 9.5), ("no", "yes")])
def test_a_column_filled_after_the_outcome_stops_the_run(blank, filled):
    rng = np.random.default_rng(0)
    table = people(rng, 900)
    table["fee"] = np.where((table.y == 1) & (rng.random(900) < 0.7), filled, blank)
    options = {"target": "y", "methods": "cart"}
    with pytest.raises(InputError, match=r"--drop 'fee'.*--also-feature 'fee'"):
        plan_table(table, None, Registry(), CompareOptions(**options))
    for answer, width in (("drop", 4), ("also_feature", 5)):
        plan = plan_table(table, None, Registry(), CompareOptions(**options, **{answer: "fee"}))
        assert [problem.dataset.X.shape[1] for problem in plan.problems.values()] == [width]


def test_the_positive_label_of_balanced_and_of_weighted_rows(load):
    table = pd.DataFrame({"x": np.arange(100) % 7, "y": np.arange(100) < 55})
    for yes, no in ((1, 0), (True, False), ("Yes", "No")):
        assert load(table.assign(y=np.where(table.y, yes, no)), target="y").labels == (no, yes)
    weighted = table.assign(y=np.where(table.y, "bad", "good"), w=np.where(table.y, 1, 30))
    assert load(weighted, target="y").labels[1] == "good"
    assert load(weighted, target="y", weight="w").labels[1] == "bad"


@pytest.mark.parametrize("name", ["total_day_minutes", "day_calls", "time"])
def test_an_amount_with_a_word_of_time_in_its_name_is_no_clock(name):
    rng = np.random.default_rng(0)
    amount = rng.normal(180, 50, 2000).round(int(name == "time"))
    is_leaving = rng.random(2000) < np.where(np.abs(amount - 190) > 70, 0.6, 0.08)
    found = imbench.inspect(pd.DataFrame({name: amount, "y": is_leaving}), target="y")
    assert not any("later rows" in text for text in [*found.notes, *found.warnings])
