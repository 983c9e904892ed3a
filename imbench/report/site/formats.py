"""Numbers and names as the pages show them, the same way on any machine."""

import math

from imbench.ranking.wording import fixed, settled

MISSING = "–"
LONGEST_TEXT = 300
METRIC_LABELS = {
    "brier": "Brier score",
    "f1": "F1",
    "f1_negative": "F1 of the negatives",
    "g_mean": "G-mean",
    "ks": "KS statistic",
    "mcc": "MCC",
    "recall_at_1pct_fpr": "recall at 1% false alarms",
    "roc_auc": "ROC AUC",
}


def number(value: float, decimals: int = 0) -> str:
    return MISSING if math.isnan(value) else fixed(value, decimals)


def score(value: float) -> str:
    return number(value, 3 if abs(settled(value)) < 100 else 1)


def signed(value: float) -> str:
    text = score(value)
    return f"+{text}" if value > 0 and float(text) else text


def percent(value: float) -> str:
    return number(100 * value, 1)


def significant(value: float, digits: int = 2) -> str:
    """At least this many significant digits, without an exponent."""
    size = abs(settled(value))
    if not 0 < size < math.inf:
        return number(value)
    return fixed(value, max(0, digits - 1 - math.floor(math.log10(size))))


def thousands(count: int) -> str:
    return f"{count:,}"


def metric_label(name: str) -> str:
    return METRIC_LABELS.get(name, name.replace("_", " "))


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
