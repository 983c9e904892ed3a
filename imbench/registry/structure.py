"""Python objects as plain data that changes whenever their behaviour can.

What a module defines is described by its name, which is noted so that its source can be followed.
What lives in a notebook, a script or a closure is described by its code and the values it uses.
"""

import dataclasses
import dis
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from hashlib import sha256
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

# Bookkeeping that Python, pickle and scikit-learn put on classes; none of it is behaviour.
IGNORED_ATTRIBUTES = frozenset(
    {"__dict__", "__weakref__", "__doc__", "__slotnames__", "__firstlineno__", "_abc_impl"}
    | {"__module__", "__annotations__", "__dataclass_fields__", "__dataclass_params__"}
    | {"__static_attributes__", "__annotate_func__", "__annotations_cache__"}
)


class Structure:
    """Describes objects, and collects the `modules` that they rely on.

    Parameters
    ----------
    labels
        What to call the modules whose names depend on more than their behaviour.
    """

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.modules: set[str] = set()
        self._labels = labels
        self._open: list[int] = []

    def describe(self, thing: Any) -> Any:
        if isinstance(thing, bytes):
            return sha256(thing).hexdigest()
        if isinstance(thing, str | int | float | complex | None):
            return ascii(thing)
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
            is_plain = type(thing) in (list, tuple)
            kind = type(thing).__name__ if is_plain else self.describe(type(thing))
            return [kind, *map(self.describe, thing)]
        return self._name(thing) or self.describe(self._contents(thing))

    def _contents(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType):
            return self._function(thing)
        if isinstance(thing, CodeType):
            return _instructions(thing)
        if isinstance(thing, type):
            own = {k: v for k, v in vars(thing).items() if k not in IGNORED_ATTRIBUTES}
            return [thing.__name__, thing.__bases__, own]
        if isinstance(thing, property):
            return [thing.fget, thing.fset]
        if isinstance(thing, cached_property):
            return thing.func
        if isinstance(thing, staticmethod | classmethod):
            return [type(thing), thing.__func__]
        if isinstance(thing, PurePath):
            return ["path", str(thing)]
        if dataclasses.is_dataclass(thing):
            fields = dataclasses.fields(thing)
            return [type(thing), {field.name: getattr(thing, field.name) for field in fields}]
        return _pickled_state(thing)

    def _function(self, function: FunctionType) -> Any:
        code = function.__code__
        steps = [step for inner in _nested_code(code) for step in dis.get_instructions(inner)]
        names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        values = {name: function.__globals__[name] for name in names & function.__globals__.keys()}
        cells = (cell.cell_contents for cell in function.__closure__ or ())
        values.update(zip(code.co_freevars, cells, strict=True))
        self.modules |= {step.argval for step in steps if step.opname == "IMPORT_NAME"}
        return [code, function.__defaults__, function.__kwdefaults__, values]

    def _name(self, thing: Any) -> str | None:
        """Of what a module defines, or of the module itself."""
        if isinstance(thing, ModuleType):
            module, name = thing.__name__, ""
        else:
            module, name = (getattr(thing, part, "") for part in ("__module__", "__qualname__"))
            if (
                not (name and isinstance(name, str) and isinstance(module, str))
                or module == "__main__"
            ):
                return None
            owner: Any = sys.modules.get(module)
            found = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), owner)
            if module != "builtins" and found is not thing:
                return None
        self.modules.add(module)
        return f"{self._labels.get(module, module)}:{name}"


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _instructions(code: CodeType) -> Any:
    """Byte code with its constants in place, which leaves out the docstring."""
    steps = [(step.opname, step.argval) for step in dis.get_instructions(code)]
    arguments = code.co_argcount, code.co_kwonlyargcount, code.co_varnames
    return [steps, arguments, code.co_exceptiontable]


def _pickled_state(thing: Any) -> Any:
    try:
        reduced = thing.__reduce_ex__(4)
    except TypeError:
        # The repr of such an object holds its address, so its jobs rerun: the safe side.
        return repr(thing)
    if isinstance(reduced, str):
        return [sys.modules.get(getattr(thing, "__module__", "")), reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
