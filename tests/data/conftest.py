import numpy as np
import pandas as pd
import pytest

from imbench.data.loading import load_dataset
from imbench.data.sources import imbench_sources
from imbench.data.spec import DatasetSpec


@pytest.fixture
def applicants():
    rng = np.random.default_rng(0)
    rows = 60
    table = pd.DataFrame(
        {
            "region": rng.choice(["Zürich", "south east", "None"], rows),
            "age": rng.integers(18, 80, rows),
            "income": rng.uniform(900, 90_000, rows).round(2),
            "rate": rng.uniform(1, 9, rows).round(3),
            "opened": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D"),
            "owner": rng.random(rows) < 0.5,
            "status": np.where(np.arange(rows) % 4 == 1, "yes", "no"),
        }
    )
    table.loc[[3, 9], "income"] = np.nan
    return table


@pytest.fixture
def load(tmp_path):
    """Load a DataFrame, a path or an address; or text or bytes, saved first as `file`."""
    sources = {source.name: source for source in imbench_sources()}

    def load(table, *, file="table.csv", splits=None, **options):
        frame, source = None, str(table)
        if isinstance(table, pd.DataFrame):
            frame, source = table, "table"
        elif isinstance(table, bytes) or any(end in source for end in "\r\n"):
            (tmp_path / file).write_bytes(table.encode() if isinstance(table, str) else table)
            source = file
        spec = DatasetSpec(source=source, **options)
        return load_dataset(spec, sources, folder=tmp_path, frame=frame, splits=splits)

    return load


@pytest.fixture
def load_column(load):
    """Load a file whose one feature, `x`, holds these cells."""

    def load_column(cells, *, sep="\t", **options):
        table = pd.DataFrame({"x": cells, "y": np.arange(len(cells)) % 2})
        return load(table.to_csv(index=False, sep=sep), target="y", **options)

    return load_column
