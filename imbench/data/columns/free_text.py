"""Telling sentences from categories and identifiers."""

import re

import numpy as np
import pandas as pd

# Each character of Chinese or Japanese counts as a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\s\u3040-\u9fff]+")
FEWEST_TEXTS, LEAST_SHARE, FEWEST_WORDS, TEXTS_READ = 30, 0.1, 4, 200


def is_free_text(column: pd.Series) -> bool:
    """Whether a typed column has many different values, each of several words."""
    if (
        not isinstance(column.dtype, pd.CategoricalDtype)
        or len(column.cat.categories) < FEWEST_TEXTS
    ):
        return False
    codes = column.array.codes
    used = np.unique(codes[codes >= 0])
    if len(used) < max(FEWEST_TEXTS, LEAST_SHARE * np.count_nonzero(codes >= 0)):
        return False
    texts = map(str, column.cat.categories[used[:: len(used) // TEXTS_READ + 1]])
    words = [len(WORD.findall(text)) for text in texts]
    return bool(np.mean(words) >= FEWEST_WORDS)
