"""The records that plugins hand to the host, and the one the host hands back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from imbench.errors import InputError, unknown

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from optuna import Trial

Encoding = Literal["onehot", "ordinal", "woe", "raw"]
Standing = Literal["published", "reconstructed", "own", ""]
Needs = Literal["labels", "scores", "probabilities", "counts", "curve"]
Params = Mapping[str, Any] | Callable[["DataInfo"], Mapping[str, Any]]
Space = Callable[["Trial", "DataInfo"], Mapping[str, Any]]

# Metrics become columns beside these, in exports and leaderboards.
RESERVED_COLUMNS = frozenset(
    {"dataset", "method", "variant", "split", "status", "row", "y_true", "score", "score_kind"}
    | {"y_pred", "rank", "mean_rank", "failed", "datasets", "fit_seconds", "predict_seconds"}
)


@dataclass(frozen=True, kw_only=True, eq=False)
class DataInfo:
    """What a method may know of the encoded training rows it is about to be fitted on.

    Attributes
    ----------
    n_rows, n_features, n_positive, n_negative
        The numbers of rows, of encoded columns, of positives and of negatives.
    categorical
        One flag per encoded column: true for category codes and for one-hot indicators.
    cost_ratio
        The cost of a missed positive over that of a false alarm: the suite's, else the
        imbalance ratio.
    class_counts
        The rows of each class. Of several classes, the rarest counts as `n_positive`.

    Examples
    --------
    >>> import numpy as np
    >>> def params(data):
    ...     return {"n_neighbors": min(5, data.n_positive)}
    >>> sizes = {"n_rows": 30, "n_features": 1, "n_positive": 3, "n_negative": 27}
    >>> params(DataInfo(**sizes, categorical=np.array([False]), cost_ratio=9.0))
    {'n_neighbors': 3}
    """

    n_rows: int
    n_features: int
    n_positive: int
    n_negative: int
    categorical: np.ndarray
    cost_ratio: float
    class_counts: tuple[int, ...] = ()

    @property
    def n_classes(self) -> int:
        return len(self.class_counts) or 2


@dataclass(frozen=True)
class Method:
    """A classifier on the leaderboard.

    Parameters
    ----------
    name
        Any text without ``+``. Two plugins cannot claim the same name.
    estimator
        A scikit-learn classifier class, or ``"module:Class"`` to import it when needed.
    params
        Its default parameters, or a function of a `DataInfo` that returns them.
    space
        A function of an Optuna trial and a `DataInfo`; what it returns overrides `params`.
    encoding
        How the table reaches the estimator: ``onehot``, ``ordinal``, ``woe`` or ``raw``.
    description, citation
        A line on what it does, and the work that it comes from. The leaderboard shows both.
    version
        Change it to rerun the method when something outside its source code has changed.
    shortlist
        Whether ``imbench compare`` runs it when no methods are named.
    requires
        The distributions that it needs, such as ``["xgboost"]``; ``"a|b"`` accepts either.
        Their versions are recorded, and without them it is not applicable.
    multiclass
        Whether it takes the codes 0, 1, 2, ... of several classes. If not, it always sees 0 and 1,
        and is fitted for each class against the rest.
    family
        What kind of model it is: ``linear``, ``tree``, ``forest``, ``boosting``, ``neural``, ...
    standing
        ``published`` as its source defines it, ``reconstructed`` from a description that leaves
        choices open, or ``own``.
    validation
        Whether ``fit`` takes ``X_val`` and ``y_val``: training rows that the host sets aside, by
        group or time where the splits are. They are not passed if too few rows can be spared.
    sample_weight
        Whether ``fit`` takes the rows' weights as ``sample_weight`` (and ``sample_weight_val``).
    base, remedy
        The method that this one is a form of, and what it adds against imbalance, such as
        ``"class weights"``. Reports then give the effect of that remedy.
    binning
        Under ``woe``: parameters for its `WOEEncoder`.
    starts
        The parameters that ``imbench fit`` tries before it tunes, each by its place in the queue
        of all methods' starts, lowest first. Suites never use them.
    threads
        How many threads it may use.
    prepare
        A function without arguments, or ``"module:function"``, that runs once in each worker and
        is not timed, such as one that compiles code or fetches weights.
    monotone
        The name of the estimator's parameter that takes -1, 0 or 1 for each encoded column, and
        keeps the score falling, free or rising in it. Without it, ``--monotone`` leaves it out.
    contributions
        Whether the estimator has ``contributions(X)``: for each row, every encoded column's part of
        the log odds or decision score, and last the part that all rows share.

    Examples
    --------
    >>> import imbench
    >>> def space(trial, data):
    ...     return {"C": trial.suggest_float("C", 0.01, 100, log=True)}
    >>> imbench.check(imbench.Method("my-svm", "sklearn.svm:SVC", space=space)).ok
    True
    """

    name: str
    estimator: Any
    _: KW_ONLY
    params: Params = field(default_factory=dict)
    space: Space | None = None
    encoding: Encoding = "onehot"
    description: str = ""
    citation: str = ""
    version: str | int = "1"
    shortlist: bool = False
    requires: Sequence[str] = ()
    multiclass: bool = False
    family: str = ""
    standing: Standing = ""
    validation: bool = False
    sample_weight: bool = False
    base: str = ""
    remedy: str = ""
    binning: Mapping[str, Any] = field(default_factory=dict)
    starts: Mapping[float, Mapping[str, Any]] = field(default_factory=dict)
    threads: int = 1
    prepare: Callable[[], object] | str | None = None
    monotone: str = ""
    contributions: bool = False

    def __post_init__(self) -> None:
        _check_component(self.name, self.estimator)
        if self.encoding not in get_args(Encoding):
            raise unknown("encoding", self.encoding, get_args(Encoding))
        if self.binning and self.encoding != "woe":
            raise InputError(f"{self.name!r}: `binning` needs the encoding 'woe'.")
        if self.standing not in get_args(Standing):
            raise unknown("standing", self.standing, filter(None, get_args(Standing)))
        _list_requirements(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Released pickles lack these fields. Fitted again, they get the bins that they had.
        bins = {"min_bin_share": 0.08, "evidence": 0.0, "monotone": "free"}
        later = {"starts": {}, "binning": bins if state["encoding"] == "woe" else {}}
        vars(self).update(later | state)


class Ensemble(Method):
    """The host's own method that is made from the other methods' results, and fits nothing."""


BASELINE_PREFIX = "baseline:"


class Baseline(Method):
    """The host's own method that reads a dataset's `baseline` column in place of its features."""


@dataclass(frozen=True)
class Sampler:
    """A resampler with ``fit_resample(X, y)``, usable before any method as ``NAME+METHOD``.

    The options mean what they do for a `Method`.

    Examples
    --------
    >>> import imbench
    >>> thinning = imbench.Sampler("thinning", "imblearn.under_sampling:RandomUnderSampler")
    >>> imbench.check(thinning).ok
    True
    """

    name: str
    sampler: Any
    _: KW_ONLY
    params: Params = field(default_factory=dict)
    space: Space | None = None
    description: str = ""
    citation: str = ""
    version: str | int = "1"
    requires: Sequence[str] = ()
    multiclass: bool = False

    def __post_init__(self) -> None:
        _check_component(self.name, self.sampler)
        _list_requirements(self)


@dataclass(frozen=True)
class Metric:
    """A score computed from stored predictions.

    Parameters
    ----------
    function
        ``function(y_true, values)``, where `needs` says what the values are; where the rows have
        weights it must also take ``sample_weight``. With ``needs="counts"`` it takes one record of
        arrays instead (``tp``, ``fp``, ``fn``, ``tn``, ``fn_cost``, ``fp_cost``), which lets a
        search try every threshold at once. With ``needs="curve"`` it takes a record of ``tp`` and
        ``fp``: the positives and negatives at or above each distinct score, highest first.
    multiclass
        Whether it is defined for several classes. It then gets their codes and a score for each
        class; or counts whose ``matrix`` is by true and by predicted class; or each class's curve
        against the rest in turn, and the values are averaged.

    Examples
    --------
    >>> import numpy as np
    >>> def missed(y_true, y_pred):
    ...     return int(np.sum(y_true > y_pred))
    >>> metric = Metric("missed", missed, greater_is_better=False)
    >>> metric.function(np.array([0, 1, 1]), np.array([0, 0, 1]))
    1
    """

    name: str
    function: Callable[..., Any]
    _: KW_ONLY
    needs: Needs = "labels"
    greater_is_better: bool = True
    description: str = ""
    multiclass: bool = False

    @property
    def is_of_labels(self) -> bool:
        """Whether a threshold changes it."""
        return self.needs in ("labels", "counts")

    def __post_init__(self) -> None:
        if self.name in RESERVED_COLUMNS:
            raise InputError(f"A metric may not be named {self.name!r}: results have that column.")
        if self.needs not in get_args(Needs):
            raise unknown("kind of metric input", self.needs, get_args(Needs))


@dataclass(frozen=True, eq=False)
class Table:
    """A source's raw rows, with the defaults that a suite's ``[[datasets]]`` entry may override.

    Parameters
    ----------
    frame
        The rows, as they are: nothing needs encoding or imputing.
    target, positive, drop
        The label column, its positive labels, and the columns that are no features.
    group, time
        The column that splits follow, unless the entry names a group or time column of its own.
    origin, citation, licence, description, domain
        Whose data they are and what they are about, for the dataset's page.

    Examples
    --------
    >>> import pandas as pd
    >>> loans = pd.DataFrame({"id": [1, 2], "debt": [10, 90], "status": ["good", "bad"]})
    >>> Table(loans, target="status", positive=["bad"], drop=["id"]).target
    'status'
    """

    frame: pd.DataFrame
    _: KW_ONLY
    target: str | None = None
    positive: Sequence[Any] = ()
    drop: Sequence[str] = ()
    group: str | None = None
    time: str | None = None
    origin: str = ""
    citation: str = ""
    description: str = ""
    domain: str = ""
    licence: str = ""


@dataclass(frozen=True)
class Source:
    """Datasets addressed as ``NAME:REFERENCE``.

    Parameters
    ----------
    load
        Takes the reference and returns a `Table` or a DataFrame.
    datasets
        The references to show in ``imbench list datasets``, each with a description.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> def load(reference):
    ...     frame = load_breast_cancer(as_frame=True).frame
    ...     return Table(frame.head(int(reference)), target="target")
    >>> source = Source("tumours", load, datasets={"200": "The first 200 tumours"})
    >>> len(source.load("200").frame)  # what the source "tumours:200" gives
    200
    """

    name: str
    load: Callable[[str], Table | pd.DataFrame]
    _: KW_ONLY
    datasets: Mapping[str, str] = field(default_factory=dict)
    description: str = ""


@dataclass(frozen=True)
class Suite:
    """A suite file that ``imbench run`` knows by name.

    Examples
    --------
    >>> Suite("my-study", "study.toml", description="Four credit tables").name
    'my-study'
    """

    name: str
    path: str | Path
    _: KW_ONLY
    description: str = ""


def _list_requirements(record: Method | Sampler) -> None:
    names = [record.requires] if isinstance(record.requires, str) else record.requires
    object.__setattr__(record, "requires", tuple(names))


def _check_component(name: str, component: Any) -> None:
    if not isinstance(name, str) or not name.strip() or "+" in name:
        raise InputError(f"{name!r} cannot be a name: use text without '+', which joins samplers.")
    if isinstance(component, str) and ":" not in component:
        raise InputError(f"{name!r}: write the lazy import {component!r} as 'module:Class'.")
    if not isinstance(component, str) and not callable(component):
        raise InputError(f"{name!r}: give the class and its `params`, not an instance.")
