"""One row of a leaderboard: a method with any samplers before it, and what they require."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from imbench.registry.records import Method, Sampler


@dataclass(frozen=True)
class Contender:
    method: Method
    samplers: tuple[Sampler, ...] = ()
    plugin_modules: tuple[str, ...] = ()
    # The columns with which its score must go "up" or "down".
    monotone: tuple[tuple[str, str], ...] = ()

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


def provider(requirement: str) -> str | None:
    """The first installed distribution among those of ``"a|b"``."""
    names = (name.strip() for name in requirement.split("|"))
    return next((name for name in names if any(metadata.distributions(name=name))), None)


def why_unavailable(parts: Iterable[Method | Sampler]) -> str:
    """What is missing, with the command that installs it; empty if nothing is."""
    required = dict.fromkeys(requirement for part in parts for requirement in part.requires)
    missing = [name.split("|")[0].strip() for name in required if provider(name) is None]
    if not missing:
        return ""
    return f"It needs {' and '.join(missing)}: pip install {shlex.join(missing)}"
