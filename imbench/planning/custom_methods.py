"""Methods and samplers that a suite file declares without any Python."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, ClassVar, Self, TypeVar

from pydantic import field_validator, model_validator

from imbench.data.spec import Section
from imbench.errors import InputError, unknown
from imbench.registry.building import load_class
from imbench.registry.contender import why_unavailable
from imbench.registry.discovery import Catalogue
from imbench.registry.records import DataInfo, Encoding, Method, Params, Sampler, Standing

Part = TypeVar("Part", Method, Sampler)


class Range(Section):
    """Whole numbers if both ends are written without a decimal point."""

    low: int | float
    high: int | float
    log: bool = False

    @model_validator(mode="after")
    def _is_searchable(self) -> Self:
        if self.low > self.high:
            raise ValueError("low is above high")
        if self.log and self.low <= 0:
            raise ValueError("a log range must lie above 0")
        return self


class _Declaration(Section):
    """What methods and samplers have in common. A key left out is the `base`'s.

    Attributes
    ----------
    name
        Any text without ``+``.
    base
        The registered name that this one starts from, and whose other keys it inherits.
    params
        Fixed parameters. They are taken out of the search space of a `base`.
    space
        By parameter: a list of choices, or a range such as ``{ low = 1, high = 9, log = true }``.
        A range holds whole numbers if both its ends are written without a decimal point.
    description
        A line that the leaderboard shows.
    citation
        The work that it comes from.
    version
        Change it to run its jobs again.
    requires
        The distributions that it needs, such as ``["xgboost"]``.
    multiclass
        Whether it takes several classes at once.
    """

    # The key that names the class, in the file and in the record.
    component_key: ClassVar[str]

    name: str
    base: str | None = None
    params: dict[str, Any] = {}
    space: dict[str, Range | list[Any]] | None = None
    description: str = ""
    citation: str = ""
    version: str | int = "1"
    requires: list[str] = []
    multiclass: bool | None = None

    @field_validator("requires", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (getattr(self, self.component_key) is None) == (self.base is None):
            raise ValueError(
                f"give either {self.component_key} = 'module:Class' or base = 'a-name'"
            )
        if empty := [name for name, values in (self.space or {}).items() if values == []]:
            raise ValueError(f"the space of {empty[0]!r} has no values")
        return self

    def _record(self, registered: Catalogue[Part], **own: Any) -> Part:
        base: Part
        if self.base:
            base = registered.require(self.base)
        else:
            base = registered.kind(self.name, getattr(self, self.component_key))
        inherited = base.space and _Without(base.space, frozenset(self.params))
        requires = [*base.requires, *self.requires]
        given = {"multiclass": self.multiclass, **own}
        record = replace(
            base,
            name=self.name,
            params=_Overridden(base.params, self.params),
            space=inherited if self.space is None else _DeclaredSpace(self.space),
            description=self.description or base.description,
            citation=self.citation or base.citation,
            version=f"{base.version}.{self.version}" if self.base else self.version,
            requires=requires,
            **{name: value for name, value in given.items() if value is not None},
        )
        # Without its library it cannot be imported, and the run will leave it out.
        if not why_unavailable([record]):
            self._check_parameters(getattr(record, self.component_key))
        return record

    def _check_parameters(self, component: Any) -> None:
        try:
            accepted = signature(load_class(component)).parameters
        except (ImportError, AttributeError, ValueError, TypeError) as error:
            raise InputError(f"{self.name!r}: cannot import {component!r}: {error}") from error
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values()):
            return
        for name in [*self.params, *(self.space or ())]:
            if name.partition("__")[0] not in accepted:
                raise unknown(f"parameter of {self.name!r}:", name, accepted)


class CustomMethod(_Declaration):
    """A `Method` in a suite file.

    Attributes
    ----------
    estimator
        In place of a `base`: a scikit-learn classifier, as ``"module:Class"``.
    encoding
        How the table reaches the estimator. Without a `base`, the default is ``onehot``.
    family
        The kind of model, such as ``linear`` or ``forest``.
    standing
        Whose method it is. With a `base`, the default is ``own``.
    validation
        Whether ``fit`` takes ``X_val`` and ``y_val`` for early stopping.
    sample_weight
        Whether ``fit`` takes the rows' weights.
    binning
        Under ``woe``: the parameters of `WOEEncoder`, such as ``{ evidence = 4 }``.
    remedy
        What it adds to its `base` against imbalance. Reports then give the effect of that remedy.
    """

    component_key = "estimator"

    estimator: str | None = None
    encoding: Encoding | None = None
    family: str | None = None
    standing: Standing | None = None
    validation: bool | None = None
    sample_weight: bool | None = None
    remedy: str = ""
    binning: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _remedy_has_a_base(self) -> Self:
        if self.remedy and not self.base:
            raise ValueError("a remedy needs the `base` method that it is added to")
        return self

    @field_validator("binning")
    @classmethod
    def _known_settings(cls, binning: dict[str, Any]) -> dict[str, Any]:
        from imbench.encoding.woe import WOEEncoder

        for name in binning.keys() - (known := WOEEncoder().get_params().keys() - {"pos_label"}):
            raise unknown("setting", name, known)
        return binning

    def method(self, registered: Catalogue[Method]) -> Method:
        return self._record(
            registered,
            encoding=self.encoding,
            family=self.family,
            # A method under a paper's name is that paper's method, and this one has been changed.
            standing=self.standing or ("own" if self.base else ""),
            validation=self.validation,
            sample_weight=self.sample_weight,
            base=self.base if self.remedy else "",
            remedy=self.remedy,
            shortlist=False,
            starts={},
            binning=self.binning,
        )


class CustomSampler(_Declaration):
    """A `Sampler` in a suite file.

    Attributes
    ----------
    sampler
        In place of a `base`: a class with ``fit_resample``, as ``"module:Class"``.
    """

    component_key = "sampler"

    sampler: str | None = None

    def record(self, registered: Catalogue[Sampler]) -> Sampler:
        record = self._record(registered)
        if not why_unavailable([record]):
            component = load_class(record.sampler)
            if isinstance(component, type) and not hasattr(component, "fit_resample"):
                raise InputError(f"{self.name!r}: {record.sampler!r} has no fit_resample method.")
        return record


@dataclass(frozen=True)
class _Overridden:
    defaults: Params
    fixed: Mapping[str, Any]

    def __call__(self, data: DataInfo) -> dict[str, Any]:
        defaults = self.defaults(data) if callable(self.defaults) else self.defaults
        return {**defaults, **self.fixed}


@dataclass(frozen=True)
class _Without:
    """A base's space, less the parameters that the suite fixes; the trial tells it of them."""

    space: Any
    fixed: frozenset[str]

    def __call__(self, trial: Any, data: DataInfo) -> dict[str, Any]:
        trial.set_user_attr("fixed", sorted(self.fixed))
        return {k: v for k, v in self.space(trial, data).items() if k not in self.fixed}


@dataclass(frozen=True)
class _DeclaredSpace:
    ranges: Mapping[str, Range | list[Any]]

    def __call__(self, trial: Any, data: DataInfo) -> dict[str, Any]:
        # Sorted, because the order in the file is not part of a job's key.
        return {name: _draw(trial, name, self.ranges[name]) for name in sorted(self.ranges)}


def _draw(trial: Any, name: str, values: Range | list[Any]) -> Any:
    if isinstance(values, list):
        # By position, since Optuna's choices cannot be lists such as layer sizes.
        return values[trial.suggest_categorical(name, list(range(len(values))))]
    whole = isinstance(values.low, int) and isinstance(values.high, int)
    draw = trial.suggest_int if whole else trial.suggest_float
    return draw(name, values.low, values.high, log=values.log)
