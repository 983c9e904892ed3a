"""The results store: one SQLite file, with one writer and one transaction for each job."""

from imbench.storage.store.database import FILE_NAME
from imbench.storage.store.entries import Origin
from imbench.storage.store.reading import StoredRun, read_run, read_store
from imbench.storage.store.writing import Store, writing

__all__ = ["FILE_NAME", "Origin", "Store", "StoredRun", "read_run", "read_store", "writing"]
