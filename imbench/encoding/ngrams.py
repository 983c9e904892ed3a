"""Free text as a few features: its length, and the words and pairs of words that tell the class."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import bdtrc

MOST_NGRAMS, FEWEST_ROWS = 24, 5


@dataclass(frozen=True, eq=False)
class Ngrams:
    """Only the n-grams' hashes are kept, so that no text reaches a model's file."""

    hashes: list[int]

    @classmethod
    def of(cls, column: pd.Series, y: np.ndarray | None) -> Self:
        """Those that go with a class too often for chance, given how many there are to try."""
        if y is None:
            return cls([])
        found = _hashed(column)[0]
        rows = np.bincount(found.indices)
        tried = np.flatnonzero(rows >= FEWEST_ROWS)
        chances, found = np.ones(len(tried)), found[:, tried]
        for code in np.unique(y):
            own = np.asarray(found[y == code].sum(axis=0)).ravel()
            chances = np.minimum(chances, bdtrc(own - 1, rows[tried], np.mean(y == code)))
        best = np.argsort(chances, kind="stable")[:MOST_NGRAMS]
        return cls(tried[best[chances[best] * len(tried) < 1]].tolist())

    def names(self, name: str) -> list[str]:
        return [f"{name} (length)", *(f"{name} (n-gram {n + 1})" for n in range(len(self.hashes)))]

    def write(self, column: pd.Series, block: np.ndarray) -> None:
        found, lengths = _hashed(column)
        block[:, 0], block[:, 1:] = np.log1p(lengths), found[:, self.hashes].toarray()


def _hashed(column: pd.Series) -> tuple[Any, np.ndarray]:
    """For each row: which hashes it has, and its characters. Each different text is read once."""
    from sklearn.feature_extraction.text import HashingVectorizer

    codes, texts = pd.factorize(column)
    texts = [*map(str, texts), ""]
    vectorizer = HashingVectorizer(
        token_pattern=r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+",
        ngram_range=(1, 2),
        binary=True,
        norm=None,
        alternate_sign=False,
    )
    return vectorizer.transform(texts)[codes], np.array(list(map(len, texts)))[codes]
