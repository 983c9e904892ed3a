"""Which method gets the next trial, and which trials the model would be made of now."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import median

from imbench.data.truth import Truth
from imbench.deployment.timed.jobs import KEPT_TRIALS, Scores, TooSlow, TrialOutcome
from imbench.evaluation.ensemble import select_weights
from imbench.evaluation.outcome import Outcome
from imbench.registry.contender import Contender

# Cheap and strong first. A family that is not listed, as a new plugin's may be, follows these.
FAMILIES = ("linear", "boosting", "forest")
LAST_FAMILY = "constant"
# The first two methods are likely to lead once tuned, whatever their defaults score.
OPENERS, OPENERS_MERIT = 2, 0.25
# The share of the time that goes to the first trials of the other methods.
EXPLORING = 0.25
# Another method that is no member, and not among this many best, gets only a few trials.
FRONT, FEW_TRIALS = 2, 3
# Tuning a second method of a family mostly finds again what the first one has found.
KIN_SHARE = 1 / 3
TRIALS_PER_PARAMETER = 15
MOST_SETBACKS = 3
MOST_MEMBERS, LEAST_WEIGHT = 6, 0.06


@dataclass(frozen=True, eq=False)
class Trial:
    name: str
    method: str
    candidate: bytes
    scores: Scores


@dataclass(eq=False)
class Lane:
    """One method's progress. `setbacks` counts failed or repeated trials in a row."""

    contender: Contender
    started: int = 0
    candidates: list[bytes] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    best: list[Trial] = field(default_factory=list)
    n_parameters: int = 1
    setbacks: int = 0
    failure: str = ""

    @property
    def usual_seconds(self) -> float:
        """Of a trial. The first may have had to load a library."""
        return median(self.seconds[1:] or self.seconds)


class Race:
    """`members` are the chosen trials, each with its weight; `openers` the methods that start."""

    def __init__(self, contenders: Iterable[Contender], truth: Truth, most_trials: int) -> None:
        self.lanes = {c.name: Lane(c) for c in _starting_order(contenders, truth.n_classes)}
        known = [
            name for name, lane in self.lanes.items() if lane.contender.method.family in FAMILIES
        ]
        self.openers = known[:OPENERS] if len(self.lanes) > 1 else list(self.lanes)
        self.members: dict[Trial, float] = {}
        self._truth, self._most_trials = truth, most_trials

    def next_lane(self, seconds_left: float) -> Lane | None:
        """New methods get a part of the time, and the others share the rest by their merit."""
        lanes = list(self.lanes.values())
        untried = next((lane for lane in lanes if not lane.started), None)
        firsts = {name: lane.seconds[0] for name, lane in self.lanes.items() if lane.seconds}
        if self.members and 2 * max(firsts.values()) > seconds_left:
            untried = None
        merits = self._merits()
        open_lanes = [lane for lane in merits if lane.usual_seconds < seconds_left]
        explored = sum(seconds for name, seconds in firsts.items() if name not in self.openers)
        is_exploring = explored <= EXPLORING * sum(sum(lane.seconds) for lane in lanes)
        if untried and (is_exploring or not open_lanes):
            return untried
        if not self.members:
            return next(iter(merits), None)
        # A trial's own overhead keeps the cheapest methods from taking hundreds.
        return min(
            open_lanes,
            key=lambda lane: (lane.started + 1) * (lane.usual_seconds + 0.2) / merits[lane],
            default=None,
        )

    def record(self, method: str, outcome: Outcome) -> None:
        lane = self.lanes[method]
        lane.seconds.append(outcome.provenance["seconds"])
        is_too_slow = outcome.reason.startswith(TooSlow.__name__)
        lane.failure = lane.failure or ("" if is_too_slow else outcome.reason)
        if not isinstance(outcome, TrialOutcome) or (is_too_slow and not lane.best):
            lane.setbacks = MOST_SETBACKS
            return
        lane.candidates.append(outcome.candidate)
        lane.n_parameters = max(lane.n_parameters, outcome.n_parameters)
        lane.setbacks = lane.setbacks + 1 if outcome.error or outcome.is_repeat else 0
        if outcome.scores:
            name = f"{method} (trial {len(lane.candidates) - 1})"
            trial = Trial(name, method, outcome.candidate, outcome.scores)
            lane.best = sorted([*lane.best, trial], key=lambda t: -t.scores.gain)[:KEPT_TRIALS]
            self._select()

    def _select(self) -> None:
        trials = {trial.name: trial for lane in self.lanes.values() for trial in lane.best}
        weights = select_weights(self._truth, {n: t.scores.out_of_fold for n, t in trials.items()})
        heaviest = sorted(weights, key=lambda name: -weights[name])[:MOST_MEMBERS]
        kept = [name for name in heaviest if weights[name] >= LEAST_WEIGHT] or heaviest
        self.members = in_proportion({trials[name]: weights[name] for name in kept})

    def _merits(self) -> dict[Lane, float]:
        """Of the methods that are still worth tuning."""
        scored = [lane for lane in self.lanes.values() if lane.best]
        order = sorted(scored, key=lambda lane: -lane.best[0].scores.gain)
        merits, families = {}, []
        for name, lane in self.lanes.items():
            families.append(lane.contender.method.family or name)
            place = order.index(lane) if lane.best else len(order)
            weight = sum(w for trial, w in self.members.items() if trial.method == name)
            least = OPENERS_MERIT if name in self.openers else 0
            is_behind = place >= FRONT and not (weight or least) and lane.started >= FEW_TRIALS
            most_trials = min(self._most_trials, TRIALS_PER_PARAMETER * lane.n_parameters)
            is_spent = lane.started >= most_trials or lane.setbacks >= MOST_SETBACKS
            if lane.candidates and lane.contender.has_space and not (is_behind or is_spent):
                merit = weight + max(least, 0.5 ** (place + 1))
                merits[lane] = merit if families.count(families[-1]) == 1 else merit * KIN_SHARE
        return merits


def in_proportion(weights: Mapping[Trial, float]) -> dict[Trial, float]:
    return {trial: weight / sum(weights.values()) for trial, weight in weights.items()}


def _starting_order(contenders: Iterable[Contender], n_classes: int) -> list[Contender]:
    """One of each family, then a second; plain methods, and those that stop early, first."""

    def cost(c: Contender) -> tuple[bool, ...]:
        is_remedied = bool(c.samplers or c.method.remedy)
        # A column for each category makes a table wider, and trees on it slower.
        is_widened = c.method.family != "linear" and c.method.encoding == "onehot"
        return c.is_one_against_rest(n_classes), is_widened, is_remedied, not c.method.validation

    seen: list[str] = []
    places = {}
    for contender in sorted(contenders, key=cost):
        family = contender.method.family or contender.name
        rank = FAMILIES.index(family) if family in FAMILIES else len(FAMILIES)
        places[contender.name] = (family == LAST_FAMILY, seen.count(family), rank), contender
        seen.append(family)
    return [contender for _, contender in sorted(places.values(), key=lambda pair: pair[0])]
