"""Where the first release's pickled models start. Loading one makes the other old names work."""

import sys
from importlib import import_module
from types import ModuleType

MOVED = {
    "imbench.data.cells": "imbench.data.columns.cells",
    "imbench.data.dates": "imbench.data.columns.dates",
    "imbench.data.encoding": "imbench.encoding.encoders",
    "imbench.data.levels": "imbench.data.columns.categories",
    "imbench.data.numbers": "imbench.data.columns.numeric",
    "imbench.data.woe": "imbench.encoding.woe",
    "imbench.data.woe_bins": "imbench.encoding.woe_bins",
    "imbench.running.custom_methods": "imbench.planning.custom_methods",
    __name__: "imbench.deployment.released_pickles",
}
RENAMED = {
    "_Codes": "Codes",
    "_Indicators": "Indicators",
    "_Numbers": "PlainNumbers",
    "_ZScores": "ZScores",
    "_Variable": "Variable",
}


class _Moved(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(MOVED[self.__name__]), RENAMED.get(name, name))


sys.modules.update({name: _Moved(name) for name in MOVED})
