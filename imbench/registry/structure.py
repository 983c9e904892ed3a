"""Python objects as plain data that changes whenever their behaviour can.

Whatever a module defines is described by its name, and the module is noted so that its source can
be hashed. What lives in a notebook, a script or a closure is described by its byte code.
"""

import dataclasses
import dis
import sys
from collections.abc import Iterator, Mapping
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

# Bookkeeping that Python, pickle and scikit-learn put on classes; none of it is behaviour.
IGNORED_ATTRIBUTES = frozenset(
    {"__dict__", "__weakref__", "__doc__", "__slotnames__", "__firstlineno__", "_abc_impl"}
    | {"__module__", "__annotations__", "__dataclass_fields__", "__dataclass_params__"}
)


class Structure:
    """Describes objects, and collects in `modules` the names of the modules they rely on."""

    def __init__(self) -> None:
        self.modules: set[str] = set()
        self._open: list[int] = []

    def describe(self, thing: Any) -> Any:
        if isinstance(thing, bytes):
            return sha256(thing).hexdigest()
        if isinstance(thing, str | int | float | complex | None):
            return repr(thing)
        if id(thing) in self._open:
            return ["cycle", self._open.index(id(thing))]
        self._open.append(id(thing))
        try:
            return self._compound(thing)
        finally:
            self._open.pop()

    def _compound(self, thing: Any) -> Any:
        if isinstance(thing, Mapping):
            return sorted(([self.describe(k), self.describe(v)] for k, v in thing.items()), key=str)
        if isinstance(thing, set | frozenset):
            return sorted(map(self.describe, thing), key=str)
        if isinstance(thing, list | tuple):
            return [type(thing).__name__, *map(self.describe, thing)]
        if isinstance(thing, ModuleType):
            self.modules.add(thing.__name__)
            return thing.__name__
        if _is_importable(thing):
            self.modules.add(thing.__module__)
            return f"{thing.__module__}:{thing.__qualname__}"
        return self.describe(self._contents(thing))

    def _contents(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            self.modules.update(_imports(thing))
            return [thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames]
        if isinstance(thing, FunctionType):
            used = {
                n: thing.__globals__[n] for n in _names(thing.__code__) if n in thing.__globals__
            }
            cells = [cell.cell_contents for cell in thing.__closure__ or ()]
            return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, cells, used]
        if isinstance(thing, type):
            own = {k: v for k, v in vars(thing).items() if k not in IGNORED_ATTRIBUTES}
            return [thing.__name__, thing.__bases__, own]
        if isinstance(thing, property):
            return [thing.fget, thing.fset]
        if isinstance(thing, staticmethod | classmethod):
            return thing.__func__
        if dataclasses.is_dataclass(thing):
            return [
                type(thing),
                {f.name: getattr(thing, f.name) for f in dataclasses.fields(thing)},
            ]
        return _pickled_state(thing)


def _is_importable(thing: Any) -> bool:
    module, name = getattr(thing, "__module__", None), getattr(thing, "__qualname__", None)
    if not isinstance(name, str) or module in (None, "__main__"):
        return False
    return module == "builtins" or getattr(sys.modules.get(str(module)), name, None) is thing


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _imports(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"}


def _pickled_state(thing: Any) -> Any:
    try:
        reduced = thing.__reduce_ex__(4)
    except TypeError:
        # The repr of such an object holds its address, so its jobs rerun: the safe side.
        return repr(thing)
    if isinstance(reduced, str):
        return reduced
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
