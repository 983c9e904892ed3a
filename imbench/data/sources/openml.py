"""``openml:ID``: OpenML datasets, through scikit-learn's fetcher and its cache."""

import re
import warnings
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from imbench.data import limits
from imbench.errors import InputError
from imbench.registry.records import Table


def load(reference: str) -> Table:
    if not re.fullmatch("[0-9]+", reference):
        raise InputError(f"OpenML datasets go by number, as in openml:310, not {reference!r}.")
    bunch = _fetch(reference)
    frame = bunch.frame
    if frame is None:
        # scikit-learn leaves a sparse target's omitted values uninitialised, but not a feature's.
        frame = _densified(_fetch(reference, target_column=None))
    citation = bunch.details.get("citation", "")
    return Table(
        frame,
        target=bunch.target_names[0] if len(bunch.target_names) == 1 else None,
        origin=f"OpenML dataset {reference} ({bunch.details['name']})",
        citation=citation if isinstance(citation, str) else "; ".join(citation),
    )


def _fetch(reference: str, **options: Any) -> Any:
    from sklearn.datasets import fetch_openml, get_data_home

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A network error occurred|Invalid cache")
            # The default parser fails on levels that are numbers, as of pandas 3.1.
            return fetch_openml(data_id=int(reference), parser="liac-arff", n_retries=1, **options)
    except (HTTPError, ValueError) as error:
        raise InputError(f"OpenML did not deliver dataset {reference}: {error}") from None
    except (OSError, HTTPException) as error:
        raise InputError(
            f"OpenML cannot be reached ({error}), and dataset {reference} is not in the cache at "
            f"{get_data_home()}. Connect to the network once, or use an offline: dataset."
        ) from None


def _densified(bunch: Any) -> Any:
    """A sparse dataset as a DataFrame, with levels in place of their codes."""
    import pandas as pd

    limits.check_shape(*bunch.data.shape)
    frame = pd.DataFrame(bunch.data.toarray(), columns=bunch.feature_names)
    for name, levels in bunch.categories.items():
        frame[name] = pd.Categorical.from_codes(frame[name].fillna(-1).astype(int), levels)
    return frame
