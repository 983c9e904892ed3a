"""``openml:ID``: OpenML datasets, downloaded by scikit-learn and read as any ARFF file is."""

import gzip
import hashlib
import json
import re
import warnings
import zlib
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlparse

from imbench.errors import InputError
from imbench.registry.records import Table


@dataclass(frozen=True)
class Download:
    """A dataset's file, with OpenML's description of it and of each of its columns."""

    file: Path
    description: dict[str, Any]
    columns: list[dict[str, Any]]

    def flagged(self, *flags: str) -> list[int]:
        return [int(c["index"]) for c in self.columns if "true" in map(c.get, flags)]


def load(reference: str) -> Table:
    from imbench.data.readers.arff import read_arff
    from imbench.data.readers.text import TextFile
    from imbench.data.spec import DatasetSpec

    if not re.fullmatch("[0-9]+", reference):
        raise InputError(f"OpenML datasets go by number, as in openml:310, not {reference!r}.")
    download = _cached(int(reference)) or _download(int(reference))
    frame = read_arff(TextFile.open(download.file, None), DatasetSpec(source=reference)).table.frame
    targets = list(frame.columns[download.flagged("is_target")])
    ignored = frame.columns[download.flagged("is_ignore", "is_row_identifier")]
    citation = download.description.get("citation", "")
    return Table(
        frame.drop(columns=ignored.difference(targets)),
        target=targets[0] if len(targets) == 1 else None,
        drop=targets,
        origin=f"OpenML dataset {reference} ({download.description['name']})",
        citation=citation if isinstance(citation, str) else "; ".join(citation),
    )


def _cached(number: int) -> Download | None:
    """The dataset in scikit-learn's cache, if it is there and undamaged."""
    from sklearn.datasets import get_data_home

    def file(url: str) -> Path:
        return Path(get_data_home(), "openml/openml.org", f"{urlparse(url).path.lstrip('/')}.gz")

    def answer(question: str) -> Any:
        return json.loads(gzip.decompress(file(f"api/v1/json/data/{question}").read_bytes()))

    try:
        description = answer(str(number))["data_set_description"]
        columns = answer(f"features/{number}")["data_features"]["feature"]
        with gzip.open(file(description["url"])) as content:
            checksum = hashlib.file_digest(content, "md5").hexdigest()
    except (OSError, EOFError, zlib.error, ValueError, KeyError):
        return None
    is_intact = checksum == description["md5_checksum"]
    return Download(file(description["url"]), description, columns) if is_intact else None


def _download(number: int) -> Download:
    """Fill the cache. scikit-learn misreads or refuses many files, so its table is not used."""
    from sklearn.datasets import fetch_openml, get_data_home

    fault = f"its files are not where they belong in {get_data_home()}"
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A network error occurred|Invalid cache")
            one_row = {"nrows": 1, "dtype": str}
            fetch_openml(data_id=number, target_column=None, n_retries=1, read_csv_kwargs=one_row)
    except HTTPError as error:
        fault = str(error)
    except (OSError, HTTPException) as error:
        raise InputError(
            f"OpenML cannot be reached ({error}), and dataset {number} is not in the cache at "
            f"{get_data_home()}. Connect to the network once, or use an offline: dataset."
        ) from None
    except Exception as error:  # Its parsers fail in many ways, once the file is downloaded.
        fault = str(error)
    if download := _cached(number):
        return download
    raise InputError(f"OpenML did not deliver dataset {number}: {fault}")
