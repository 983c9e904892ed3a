"""Fitted estimators as plain data, and reading any that are pickled, without running their code.

Both ways can make only objects of the types in ``trusted.txt``: the one beside this file, and one
in each installed plugin's package.
"""

import copyreg
import io
import pickle
import sys
from collections.abc import Iterable
from functools import cache, reduce
from importlib import import_module, metadata
from importlib.util import find_spec
from inspect import isroutine
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

from imbench.errors import InputError

_CONTAINERS = {"tuple": tuple, "set": set, "frozenset": frozenset}
_NEW = vars(copyreg)["__newobj__"]


class Untrusted(Exception):
    """The message is the name of a class or function that is not on the lists."""


@cache
def trusted_names() -> frozenset[str]:
    packages = {point.module.partition(".")[0] for point in metadata.entry_points(group="imbench")}
    specs = filter(None, map(find_spec, packages))
    folders: list[Any] = [
        Path(__file__).parent,
        *(f for s in specs for f in s.submodule_search_locations or ()),
    ]
    lists = (Path(folder, "trusted.txt") for folder in folders)
    return frozenset(name for path in lists if path.is_file() for name in path.read_text().split())


def to_data(estimators: Any) -> tuple[Any, bytes]:
    """What JSON can hold, and the bytes of the arrays that it refers to. May raise `Untrusted`."""
    blob = io.BytesIO()

    def stored(content: bytes) -> list[int]:
        return [blob.tell(), blob.write(content)]

    def data(value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, int, str) or (kind is float and np.isfinite(value)):
            return value
        if kind is list:
            return list(map(data, value))
        if kind is dict:
            return {"dict": [[data(key), data(item)] for key, item in value.items()]}
        if kind in _CONTAINERS.values():
            return {kind.__name__: list(map(data, value))}
        if kind in (bytes, bytearray):
            return {kind.__name__: stored(value)}
        if kind is float:
            return {"float": repr(value)}
        if isinstance(value, np.dtype):
            return {"aligned" if value.isalignedstruct else "dtype": data(dtype_to_descr(value))}
        if isinstance(value, np.generic):
            return {"scalar": data(np.asarray(value))}
        if kind is np.ndarray and value.dtype == object:
            return {"objects": [value.shape, data(value.ravel().tolist())]}
        if kind is np.ndarray:
            order: Any = "F" if np.isfortran(value) else "C"
            return {"array": [data(value.dtype), value.shape, order, stored(value.tobytes(order))]}
        if isinstance(value, type) or isroutine(value):
            return {"name": _trusted(value.__module__, value.__qualname__)}
        make, arguments, state, elements, pairs = [*value.__reduce_ex__(2), None, None, None][:5]
        if elements:
            raise Untrusted(f"{kind.__module__}:{kind.__qualname__}")
        return {
            "object": data([None if make is _NEW else make, arguments, state, dict(pairs or ())])
        }

    return data(estimators), blob.getvalue()


def from_data(tree: Any, blob: bytes) -> Any:
    def value(data: Any) -> Any:
        if not isinstance(data, dict):
            return list(map(value, data)) if isinstance(data, list) else data
        ((kind, content),) = data.items()
        content = value(content)
        match kind, content:
            case "bytes" | "bytearray", [start, size]:
                return (bytes if kind == "bytes" else bytearray)(blob[start : start + size])
            case "array", [dtype, shape, order, [start, size]]:
                flat = np.frombuffer(bytearray(memoryview(blob)[start : start + size]), dtype)
                return flat.reshape(shape, order=order)
            case "aligned", list():  # Compiled code tells such records from packed ones.
                return np.dtype(dict(descr_to_dtype(content).fields or {}), align=True)  # type: ignore[call-overload]
            case "objects", [shape, items]:
                return np.fromiter(items, object, len(items)).reshape(shape)
            case "name", str():
                return _resolved(*content.split(":"))
            case "object", [make, arguments, state, items]:
                return _built(make, arguments, state, items)
        simple = {"dict": dict, "float": float, "dtype": descr_to_dtype, "scalar": lambda a: a[()]}
        return (simple | _CONTAINERS)[kind](content)  # type: ignore[operator]

    return value(tree)


class TrustedUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _resolved(module, name)


def pickle_by_value(value: Any, modules: Iterable[str]) -> bytes:
    """With the code of these modules inside, as cloudpickle does for a notebook's by itself."""
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [sys.modules[n] for n in modules if n in sys.modules and n not in registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        return cloudpickle.dumps(value)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"The fitted estimator cannot be saved: {error}") from error
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


def _trusted(module: str, name: str) -> str:
    if f"{module}:{name}" not in trusted_names():
        raise Untrusted(f"{module}:{name}")
    return f"{module}:{name}"


def _resolved(module: str, name: str) -> Any:
    _trusted(module, name)
    return reduce(getattr, name.split("."), import_module(module))


def _built(make: Any, arguments: tuple[Any, ...], state: Any, items: dict[Any, Any]) -> Any:
    """As pickle would, but only from what has a trusted name: no object of the file is called."""
    _trusted((maker := make or arguments[0]).__module__, maker.__qualname__)
    built = make(*arguments) if make else _NEW(*arguments)
    if state is not None and hasattr(built, "__setstate__"):
        built.__setstate__(state)
    elif state is not None:
        vars(built).update(state)
    for key, item in items.items():
        built[key] = item
    return built
