"""How the kernels are compiled: for fixed types, without the GIL, once per installation."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from numba.extending import overload, register_jitable
from numpy.typing import DTypeLike

from imbench_trees.kernel_cache import source_digest

INTEGER = numba.int64
# A cast for kernels. Constants need it too, or numba compiles a helper anew for each of them.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
# Python allocates all memory. Compiled code then needs no reference counts, which would cost more
# than the work on a small node.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def helper(function: Callable[..., Any]) -> Any:
    """Mark a function that only kernels call, to be compiled as a part of them."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Any:
    """A helper for inner loops, where a call would cost too much."""
    return register_jitable(**_OPTIONS, forceinline=True)(function)


def by_record(versions: Mapping[np.dtype, Callable[..., Any]]) -> Any:
    """An inlined helper with a version for each type of its first argument, a record.

    A kernel compiles only the version that it uses.
    """

    def chosen(record: Any, *arguments: Any) -> Any:
        return versions[record.dtype](record, *arguments)

    by_type = {numba.from_dtype(dtype): version for dtype, version in versions.items()}
    options: Any = {**_OPTIONS, "forceinline": True}
    overload(chosen, jit_options=options, strict=False)(lambda *types: by_type[types[0]])
    return chosen


def kernel(*arguments: numba.types.Type) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function that Python calls, or load it from numba's cache."""

    def decorate(function: Callable[..., Any]) -> Any:
        # numba watches only the kernel's own file, and would keep using stale helpers from
        # other files. Its cache files are named after the function.
        function.__qualname__ += f"_{source_digest()}"
        compiled = numba.njit(cache=_can_cache(), nogil=True, **_OPTIONS)(function)
        add_signature(compiled, *arguments)
        return compiled

    return decorate


def add_signature(compiled: Any, *arguments: numba.types.Type) -> None:
    """Make a kernel accept these types too."""
    with _turn_to_compile(compiled.stats.cache_path):
        compiled.disable_compile(False)
        compiled.compile(arguments)
        compiled.disable_compile()


def array(dtype: DTypeLike, dimensions: int = 1) -> numba.types.Array:
    """The type of an input array. Being read-only, it accepts writeable arrays too."""
    return numba.types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


def output(dtype: DTypeLike, dimensions: int = 1) -> numba.types.Array:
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
