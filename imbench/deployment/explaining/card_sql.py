"""A scorecard as one SELECT that SQLite and DuckDB run alike. Users' text is only ever quoted."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from imbench.data.columns import cells
from imbench.data.columns.categories import NUMBER, Levels
from imbench.data.columns.dates import Dates
from imbench.data.stakes import Amounts
from imbench.deployment.explaining.card import Card, Characteristic
from imbench.deployment.explaining.units import as_moment
from imbench.encoding.category_codes import MISSING
from imbench.encoding.woe_bins import Intervals

OUTPUTS = ("points", "probability", "prediction")


def card_sql(card: Card) -> str:
    model, schema = card.model, card.model.recipe.schema
    points = "\n    + ".join(
        _case(own, schema.kinds[own.variable.name]) for own in card.characteristics
    )
    if model.threshold is None:
        missed, alarm = (
            _name(cost.column) if isinstance(cost, Amounts) else _literal(cost)
            for cost in schema.stakes.cost_sources
        )
        is_positive = f"imbench_chance * {missed} > (1 - imbench_chance) * {alarm}"
    else:
        is_positive = f"imbench_chance >= {_literal(float(model.threshold))}"
    negative, positive = map(_literal, model.recipe.labels)
    # The table's own columns come along, unless one has the name of a result.
    own = "" if {name.lower() for name in schema.header} & {*OUTPUTS} else "*, "
    return (
        f"SELECT {own}imbench_points AS points, imbench_chance AS probability,\n"
        f"  CASE WHEN {is_positive} THEN {positive} ELSE {negative} END AS prediction\n"
        f"FROM (SELECT *, {_probability(card)} AS imbench_chance\n"
        f"  FROM (SELECT *,\n    {points}\n"
        "    AS imbench_points FROM applicants) AS scored) AS rated\n"
    )


def _probability(card: Card) -> str:
    calibration, odds = card.calibration, f"({_literal(card.offset)} - imbench_points)"
    odds += f" / {_literal(card.factor)}"
    if calibration.floor is not None:
        # The calibration keeps a method's own probability away from 0 and 1.
        slope, floor = _literal(calibration.slope), _literal(calibration.floor)
        shift = _literal(calibration.intercepts[1] - calibration.intercepts[0])
        own = f"1 / (1 + EXP(-({odds} - {shift}) / {slope}))"
        odds = f"{shift} + {slope} * LN(({own} + {floor}) / (1 - {own} + {floor}))"
    return f"1 / (1 + EXP(-({odds})))"


def _case(own: Characteristic, kind: Any) -> str:
    branches = _of_levels(own, kind) if isinstance(kind, Levels) else _of_numbers(own, kind)
    lines = "".join(f"\n      WHEN {test} THEN {_literal(points)}" for test, points in branches)
    return f"CASE{lines}\n      ELSE {_literal(own.neutral)} END"


def _of_numbers(own: Characteristic, kind: Any) -> Iterator[tuple[str, float]]:
    column, classes, is_date = (
        _name(own.variable.name),
        own.variable.classes,
        isinstance(kind, Dates),
    )
    assert isinstance(classes, Intervals)
    gaps = [f"{column} IS NULL"]
    if not is_date:
        stand_ins = [float(text) for text in kind.missing if NUMBER.fullmatch(text)]
        gaps += [f"ABS({column}) > 1.79e308", *(f"{column} = {_literal(n)}" for n in stand_ins)]
    yield " OR ".join(gaps), own.of_missing
    for bin_, points in own.points:
        if (last := max(bin_.members)) == len(classes.edges):
            yield f"{column} IS NOT NULL", points
        elif last != MISSING and is_date:
            moment = _literal(str(as_moment(classes.edges[last])))
            yield f"REPLACE(CAST({column} AS VARCHAR), 'T', ' ') <= {moment}", points
        elif last != MISSING:
            yield f"{column} <= {_literal(float(classes.edges[last]))}", points


def _of_levels(own: Characteristic, kind: Levels) -> Iterator[tuple[str, float]]:
    """The model's own reading says where each spelling that a database may give belongs."""
    column, classes = _name(own.variable.name), own.variable.classes
    assert not isinstance(classes, Intervals)
    text, ignores_case = f"TRIM(CAST({column} AS VARCHAR))", kind.key is cells.spelling_key
    by_level = {
        classes.levels[member]: points
        for bin_, points in own.points
        for member in bin_.members
        if member != MISSING
    }
    of_gap = own.of_missing if kind.blank is None else by_level.get(kind.blank, own.neutral)
    gaps = sorted({*cells.MISSING, *kind.missing} - {*kind.names})
    yield f"{column} IS NULL OR {text} IN ({_literals(gaps)})", of_gap
    numbers = [float(name) for name in kind.names if NUMBER.fullmatch(name)]
    spellings = [*kind.names, *cells.TRUE, *cells.FALSE, *map(repr, numbers)]
    spellings += map(cells.cell_text, numbers)
    by_points: dict[float, set[str]] = {}
    for spelling, level in zip(spellings, kind.convert(pd.Series(spellings)), strict=True):
        if level in by_level:
            # SQLite lowers only the letters of ASCII.
            lowered = {
                spelling.lower(),
                *(s.encode().lower().decode() for s in (spelling, spelling.upper())),
            }
            by_points.setdefault(by_level[level], set()).update(
                lowered if ignores_case else [spelling]
            )
    for points, alike in by_points.items():
        yield (
            f"{f'LOWER({text})' if ignores_case else text} IN ({_literals(sorted(alike))})",
            points,
        )


def _name(column: str) -> str:
    return '"' + column.replace('"', '""') + '"'


def _literals(values: Iterable[Any]) -> str:
    return ", ".join(map(_literal, values))


def _literal(value: Any) -> str:
    if isinstance(value, bool | int):
        return str(value).upper()
    if isinstance(value, float):
        # With an exponent, DuckDB takes it for a float and not for a decimal.
        digits = repr(float(value))
        return f"({digits})" if "e" in digits else f"({digits}e0)"
    return "'" + str(value).replace("'", "''") + "'"
