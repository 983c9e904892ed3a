"""One row of a leaderboard: a method, with any samplers before it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from imbench.registry.records import Method, Sampler


@dataclass(frozen=True)
class Contender:
    method: Method
    samplers: tuple[Sampler, ...] = ()
    plugin_modules: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return "+".join(part.name for part in self.parts)

    @property
    def parts(self) -> tuple[Method | Sampler, ...]:
        return (*self.samplers, self.method)

    @property
    def components(self) -> tuple[Any, ...]:
        """The classes behind the parts, or their lazy names."""
        return (*(sampler.sampler for sampler in self.samplers), self.method.estimator)

    @property
    def has_space(self) -> bool:
        return any(part.space for part in self.parts)

    @property
    def starts(self) -> Mapping[float, Mapping[str, Any]]:
        """They were chosen for the method alone."""
        return {} if self.samplers else self.method.starts

    def is_one_against_rest(self, n_classes: int) -> bool:
        """Whether the host fits it once for each class, because some part takes only 0 and 1."""
        return n_classes > 2 and not all(part.multiclass for part in self.parts)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first released pickles have one `sampler`, or None.
        if sampler := state.pop("sampler", None):
            state["samplers"] = (sampler,)
        vars(self).update(state)
