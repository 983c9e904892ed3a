"""How the kernels are compiled: for one signature, without the GIL, once per installation."""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import DTypeLike

_OPTIONS = {"nogil": True, "error_model": "numpy"}
_KERNEL_MODULES = ("criteria", "growing", "keys", "layout", "routing", "sampling", "splitting")


def helper(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call."""
    return numba.njit(function, **_OPTIONS)


def kernel(*arguments: numba.types.Type) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function that Python calls, or load it from numba's cache."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba watches only the kernel's own file, and would keep using stale helpers from
        # other files. Its cache files are named after the function.
        function.__qualname__ += f"_{_source_digest()}"
        return numba.njit([arguments], cache=_can_cache(), **_OPTIONS)(function)

    return decorate


def array(dtype: DTypeLike, dimensions: int = 1) -> numba.types.Array:
    """The type of an input array. Being read-only, it accepts writeable arrays too."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


@cache
def _source_digest() -> str:
    files = [Path(__file__).with_name(f"{name}.py") for name in _KERNEL_MODULES]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


@cache
def _can_cache() -> bool:
    try:
        numba.njit(cache=True)(lambda: None)
    except RuntimeError:
        logging.getLogger(__package__).warning(
            "No folder can hold the compiled tree kernels, so each process compiles them again. "
            "Set NUMBA_CACHE_DIR to a writable folder to keep them."
        )
        return False
    return True
