"""Running the checks and wording their outcome."""

import sys
import traceback
import warnings
from dataclasses import dataclass
from typing import Any

from imbench.authoring.conformance.checks import CHECKS, PRECONDITIONS, SAMPLER_CHECKS, Check
from imbench.authoring.conformance.subject import Nonconformity, Subject
from imbench.errors import InputError, unknown
from imbench.registry.building import as_method, as_sampler
from imbench.registry.contender import Contender, why_unavailable
from imbench.registry.discovery import PluginPaths, Registry
from imbench.registry.records import Ensemble, Method, Sampler

# The method that follows a sampler which is checked on its own.
STAND_IN = Method(
    "tree", "sklearn.tree:DecisionTreeClassifier", multiclass=True, sample_weight=True
)


@dataclass(frozen=True, kw_only=True)
class Failure:
    check: str
    problem: str
    advice: str

    def __str__(self) -> str:
        return (
            f"FAILED  {self.check}\n        {self.problem}\n        What to change: {self.advice}"
        )


@dataclass(frozen=True, kw_only=True)
class CheckReport:
    """The checks by outcome. They are skipped when the method cannot be fitted and scored."""

    method: str
    passed: tuple[str, ...]
    failures: tuple[Failure, ...]
    skipped: tuple[str, ...]
    uncited: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.failures

    def __str__(self) -> str:
        if not self.passed and self.ok:
            return f"{self.method} fits nothing itself, so there is nothing to check."
        total = len(self.passed) + len(self.failures) + len(self.skipped)
        verdict = "passes all" if self.ok else f"fails {len(self.failures)} of"
        lines = [f"ok      {name}" for name in self.passed]
        lines += [*map(str, self.failures), *(f"skipped {name}" for name in self.skipped)]
        lines += [
            f"ASKED   {name} has no `citation`. Give the work that it comes from, or say that it "
            "is your own: leaderboards and papers show it."
            for name in self.uncited
        ]
        return "\n".join([*lines, f"{self.method} {verdict} {total} checks."])


def check(method: Any, *, plugin: PluginPaths = ()) -> CheckReport:
    """Fit a method or a sampler on tiny tables, as a run would, and report what it gets wrong.

    Parameters
    ----------
    method
        A registered name, ``"SAMPLER+METHOD"``, a `Method` or `Sampler`, or an estimator or
        sampler or its class. A sampler alone is followed by a decision tree.
    plugin
        Plugin files to load beside the installed plugins.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> check(GaussianNB()).ok
    True
    """
    contender = _contender(method, Registry(plugin))
    if reason := why_unavailable(contender.parts):
        raise InputError(f"{contender.name!r} is not applicable here. {reason}")
    only_samplers = contender.method is STAND_IN
    checks = (*PRECONDITIONS, *CHECKS, *(SAMPLER_CHECKS if only_samplers else ()))
    subject = Subject(contender)
    outcomes: dict[str, Failure | None] = {}
    # The host's ensemble fits nothing, so nothing can go wrong here.
    for each in () if isinstance(contender.method, Ensemble) else checks:
        outcomes[each.name] = _attempt(each, subject)
        if outcomes[each.name] and each in PRECONDITIONS:
            break
    return CheckReport(
        method=contender.name.removesuffix(f"+{STAND_IN.name}")
        if only_samplers
        else contender.name,
        passed=tuple(name for name, failure in outcomes.items() if not failure),
        failures=tuple(failure for failure in outcomes.values() if failure),
        skipped=tuple(each.name for each in checks if each.name not in outcomes),
        uncited=tuple(p.name for p in contender.parts if not p.citation and p is not STAND_IN),
    )


def assert_conforms(method: Any, *, plugin: PluginPaths = ()) -> None:
    """`check` for a test suite: raises an AssertionError that holds the report.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> assert_conforms(GaussianNB())
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    report = check(method, plugin=plugin)
    if not report.ok:
        raise AssertionError(str(report))


def _contender(given: Any, registry: Registry) -> Contender:
    if isinstance(given, str):
        *before, last = given.split("+")
        if last in registry.methods:
            return registry.contender(given)
        if last not in registry.samplers:
            raise unknown("method", last, [*registry.methods, *registry.samplers])
        return Contender(STAND_IN, tuple(map(registry.samplers.require, [*before, last])))
    # A pipeline with a sampler in it may offer both.
    if isinstance(given, Sampler) or (
        hasattr(given, "fit_resample") and not hasattr(given, "predict")
    ):
        return Contender(STAND_IN, (as_sampler(given),))
    return Contender(as_method(given))


def _attempt(each: Check, subject: Subject) -> Failure | None:
    try:
        # Tiny tables draw warnings, which a run records and does not count as failures.
        with warnings.catch_warnings(action="ignore"):
            each.run(subject)
    except (Exception, SystemExit) as error:
        return Failure(check=each.name, problem=_describe(error), advice=each.advice)
    return None


def _describe(error: BaseException) -> str:
    if isinstance(error, Nonconformity):
        return f"{error} {_describe(error.__cause__)}" if error.__cause__ else str(error)
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}{_place(error)}"


def _place(error: BaseException) -> str:
    """The first line past the host and the standard library, which is usually the author's."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package != "imbench" and package not in sys.stdlib_module_names:
            return f" ({frame.f_code.co_filename}, line {line})"
    return ""
