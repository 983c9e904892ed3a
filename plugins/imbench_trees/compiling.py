"""How the kernels are compiled: for one signature, without the GIL, once per installation."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from numba.extending import register_jitable
from numpy.typing import DTypeLike

INTEGER = numba.int64
_KERNEL_MODULES = (
    "criteria",
    "growing",
    "keys",
    "layout",
    "ranking",
    "routing",
    "sampling",
    "splitting",
)


def helper(function: Callable[..., Any]) -> Any:
    """Mark a function that only kernels call, to be compiled as a part of them."""
    return register_jitable(error_model="numpy")(function)


def inlined(function: Callable[..., Any]) -> Any:
    """A helper for inner loops, where a call and its reference counting would cost too much."""
    return register_jitable(error_model="numpy", forceinline=True)(function)


def kernel(*arguments: numba.types.Type) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function that Python calls, or load it from numba's cache."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba watches only the kernel's own file, and would keep using stale helpers from
        # other files. Its cache files are named after the function.
        function.__qualname__ += f"_{_source_digest()}"
        compiled = numba.njit(cache=_can_cache(), nogil=True, error_model="numpy")(function)
        with _turn_to_compile(compiled.stats.cache_path):
            compiled.compile(arguments)
        compiled.disable_compile()
        return compiled

    return decorate


def array(dtype: DTypeLike, dimensions: int = 1) -> numba.types.Array:
    """The type of an input array. Being read-only, it accepts writeable arrays too."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


def output(dtype: DTypeLike, dimensions: int) -> numba.types.Array:
    """The type of an array that the kernel writes to."""
    return array(dtype, dimensions).copy(readonly=False)


@contextmanager
def _turn_to_compile(cache_folder: str | None) -> Iterator[None]:
    """Workers that start together wait for the first one's result, where files can be locked."""
    with ExitStack() as held:
        if cache_folder:
            with suppress(OSError, NotImplementedError):
                held.enter_context(FileLock(Path(cache_folder, "kernels.lock"), timeout=120))
        yield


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
