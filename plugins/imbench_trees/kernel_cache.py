"""The name of the compiled kernels, and whether they are on the disk. It does not load numba."""

import hashlib
import os
from functools import cache
from pathlib import Path

_KERNEL_MODULES = (
    *("compiling", "criteria", "groupings", "growing", "inheritance", "layout", "members"),
    *("partitioning", "ranking", "routing", "sampling", "scoring", "sorting", "splitting"),
    *("subsets", "tallies", "thresholds", "workspace"),
)


@cache
def source_digest() -> str:
    files = [Path(__file__).with_name(f"{name}.py") for name in _KERNEL_MODULES]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def is_compiled() -> bool:
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or Path(__file__).parent)
    return any(folder.glob(f"*/growing.*{source_digest()}*.nbi"))
