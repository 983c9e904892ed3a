"""What a column's name hints at. A hint decides nothing without a measurement beside it."""

import re
from itertools import pairwise


def words(name: str) -> list[str]:
    """In lower case.

    >>> words("PolicyNumber"), words("customerID_2")
    (['policy', 'number'], ['customer', 'id'])
    """
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def names_an_identifier(name: str) -> bool:
    *before, last = words(name) or [""]
    return (
        bool(re.fullmatch(r"(uu|gu)?id|idcode|identifier|key|ref|no|nr|num|number|ssn|iban", last))
        or bool(re.fullmatch(rf"({_ENTITY}|case|row|record|order|loan|claim)(id|no|nr)", last))
        or before[:1] == ["id"]
        or (not before and last in ("index", "row", "unnamed"))
    )


def names_an_entity(name: str) -> bool:
    """Such as ``patient`` or ``customer_id``, and unlike ``customer_age``."""
    named = "".join(words(name))
    return bool(
        re.fullmatch(rf"(id)?({_ENTITY})(id|no|nr|num|number|key|code|name|ref)?|id", named)
    )


def names_a_time(name: str) -> bool:
    """A moment, and no length of time or amount: not ``days_since_order`` or ``day_calls``."""
    found = words(name)
    is_counted = any(before in _TIMES and after.endswith("s") for before, after in pairwise(found))
    return bool(_TIMES.intersection(found)) and _AMOUNTS.isdisjoint(found) and not is_counted


def names_a_birth(name: str) -> bool:
    return any(re.search("birth|^born$|^[dy]ob$|^built$", word) for word in words(name))


def names_a_beginning(name: str) -> bool:
    """A date that may be the row's own, or long before it and so a trait like an age."""
    return any(re.match(_BEGINNING, word) for word in words(name))


_ENTITY = (
    "customer|cust|client|patient|subject|user|account|acct|person|member|applicant|borrower"
    "|student|child|employee|household|participant|respondent"
)
_TIMES = {"date", "time", "timestamp", "day", "week", "month", "quarter", "year", "period", "step"}
_AMOUNTS = {"of", "per", "since", "to", "in", "age", "total", "sum", "mean", "avg", "count", "rate"}
_AMOUNTS |= {"amount", "charge", "cost", "spent", "length", "duration", "wait", "response"}
_BEGINNING = "open|join|sign|since|hire|regist|found|first|earliest|start|expir|last|prev"
