import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from imbench.data.arrays import as_frame, with_column
from imbench.errors import InputError

NUMBERS = np.array([[1.5, 0], [0, 2], [3, 4]])


@pytest.mark.parametrize("make", [np.array, np.ndarray.tolist, sparse.csr_array, sparse.coo_matrix])
def test_arrays(make):
    pd.testing.assert_frame_equal(as_frame(make(NUMBERS)), pd.DataFrame(NUMBERS))


@pytest.mark.parametrize("make", [pl.from_pandas, pl.LazyFrame, pa.table])
def test_other_frames_give_the_same_dataset(load, applicants, make):
    theirs = load(as_frame(make(applicants)), target="status")
    assert theirs.fingerprint == load(applicants, target="status").fingerprint


def test_mixed_rows_and_long_integers_keep_their_values():
    assert as_frame([[1.5, "a"], [2, "b"]])[0].dtype == float
    assert as_frame(pl.DataFrame({"id": [2**60 + 1, None]}))["id"][0] == 2**60 + 1


@pytest.mark.parametrize("make", [list, np.array, pd.Series, pl.Series, pd.DataFrame])
def test_labels_are_matched_by_position(make):
    X = pd.DataFrame({"target": [7, 8, 9]}, index=[2, 2, 0])
    frame, name = with_column(X, make(["a", "b", "a"]), "y")
    assert (frame[name].tolist(), frame["target"].tolist()) == (["a", "b", "a"], [7, 8, 9])
    assert list(X) == ["target"]


def test_a_target_left_in_the_table_is_no_feature(load, applicants):
    frame, name = with_column(applicants, applicants["status"], "y")
    assert load(frame, target=name).X.shape[1] == applicants.shape[1] - 1


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (NUMBERS, [0, 1], "3 rows, but y has 2"),
        (NUMBERS, NUMBERS, "one value for each row"),
        (NUMBERS[0], [0, 1], "Reshape"),
        ([[1, 2], [3]], [0, 1], "same columns"),
        (None, [0, 1], "not as NoneType"),
        (sparse.coo_array((10**6, 10**4)), [0], "sparse matrix must be made dense"),
    ],
)
def test_refusals(X, y, message):
    with pytest.raises(InputError, match=message):
        with_column(X, y, "y")
