import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from imbench.data.schema import TableSchema
from imbench.encoding.encoders import Ordinal, encoder_from_record, make_encoder
from imbench.errors import InputError

ENCODINGS = ["onehot", "ordinal", "woe", "raw"]
# A schema and its encoders as version 0.1.0 pickled them, with new rows and what they gave then.
RELEASED = Path(__file__).parent / "released" / "schema_and_encoders.pickle"


def through_json(thing):
    return json.loads(json.dumps(thing.to_record(), allow_nan=False, sort_keys=True))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("name", ENCODINGS)
def test_a_record_encodes_exactly_alike(name, classes):
    rng = np.random.default_rng(classes)
    X = pd.DataFrame(
        {
            "z": np.where(rng.random(400) < 0.2, np.nan, rng.lognormal(size=400)),
            "town": pd.Categorical([f"t{number}" for number in rng.geometric(0.05, 400)]),
            "home": pd.Categorical(rng.choice(["own", "rent", None], 400)),
            "constant": 1.0,
            "empty": np.nan,
        }
    )
    encoder = make_encoder(name).fit(X[:200], rng.integers(0, classes, 200).astype(np.int8))
    restored = encoder_from_record(through_json(encoder))
    expected, actual = (pd.DataFrame(one.transform(X)) for one in (encoder, restored))
    pd.testing.assert_frame_equal(actual, expected, check_exact=True)
    assert restored.categorical_.tolist() == encoder.categorical_.tolist()
    assert restored.get_feature_names_out().tolist() == encoder.get_feature_names_out().tolist()


@pytest.mark.filterwarnings("ignore::imbench.errors.InputWarning")
@pytest.mark.parametrize("name", ENCODINGS)
def test_released_pickles_encode_as_they_did(name):
    pytest.importorskip("pandas", "3", reason="earlier versions cannot open what pandas 3 pickled")
    __import__("imbench.evaluation.refit")  # As the start of a pickled model does.
    released = pickle.loads(RELEASED.read_bytes())
    pickled = released["schema"], released["encoders"][name]
    recorded = (
        TableSchema.from_record(through_json(pickled[0])),
        encoder_from_record(through_json(pickled[1])),
    )
    for schema, encoder in (pickled, recorded):
        encoded = encoder.transform(schema.apply(pd.DataFrame(released["rows"])))
        assert pd.DataFrame(encoded).to_csv(lineterminator="\n") == released["encoded"][name]


def test_a_wrong_record_is_refused():
    record = make_encoder("onehot").fit(pd.DataFrame({"x": [1.0, 2.0]})).to_record()
    with pytest.raises(InputError, match="version 9"):
        encoder_from_record(record | {"version": 9})
    with pytest.raises(InputError, match="damaged"):
        Ordinal.from_record(record)
