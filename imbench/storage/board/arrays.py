"""Many short arrays as one long one, and repeated scores as references."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd

from imbench.storage.board.container import BadFile, checksum

# Named arrays that are stored together, and once however many variants have them.
Part = dict[str, np.ndarray]


def joined(arrays: Sequence[np.ndarray], dtype: type | str) -> np.ndarray:
    return np.concatenate([np.empty(0, dtype), *arrays], dtype=dtype)


def pieces(array: np.ndarray, lengths: Sequence[int]) -> list[np.ndarray]:
    if sum(lengths) != len(array):
        raise BadFile(f"holds {len(array)} values where its splits call for {sum(lengths)}")
    return [array[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def dictionary_encode(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct scores in order of appearance, and a code for each score.

    Code 0 takes the next distinct score and code ``k`` repeats the k-th. A tree's few scores thus
    cost a small code each, and scores that never repeat cost only a run of zeros.
    """
    positions, distinct = pd.factorize(scores.view(np.int64))
    is_new = np.diff(np.maximum.accumulate(positions), prepend=-1) > 0
    return distinct.view(np.float64), np.where(is_new, 0, positions + 1)


def dictionary_decode(distinct: np.ndarray, codes: np.ndarray) -> np.ndarray:
    is_new = codes == 0
    return distinct[np.where(is_new, np.cumsum(is_new), codes) - 1]


def parts_checksum(parts: Sequence[Part]) -> str:
    return checksum(*(part[name].tobytes() for part in parts for name in sorted(part)))
