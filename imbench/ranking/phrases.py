"""The wording of each finding. The terminal, the paper and the site's scripts all fill in these."""

PHRASES = {
    "no winner": "No method has a complete result for {metric}, so there is no winner.",
    "score": "{metric} {value}",
    "mean rank": "mean rank {value} by {metric} over {datasets}",
    "unranked": "{name} has no rank, and is compared on those of the {datasets} where it applies.",
    "alone": "{name} is the only method with a result: {standing}.",
    "place": "{name} has rank {place} of {methods}, with {standing}.",
    "level": "{names} share first place, with {standing}.",
    "first": "{name} ranks first, with {standing}.",
    "lead": "The lead of {name} over {rival} in {metric} is {mean} on average "
    "(95% interval {low} to {high}){why}.",
    "behind": ": ranks count wins, not their size",
    "lone lead": "The lead of {name} over {rival} in {metric} is {mean}, and one {unit} cannot "
    "show how uncertain that is.",
    "one split": "The evidence cannot separate the methods: that takes several splits.",
    "too few": "Too few datasets to tell: a test against {rivals} needs at least {needed}.",
    "no difference": "The evidence cannot separate any of the methods (Friedman's test, p = {p}).",
    "separated": "The evidence separates {name} from every other method with a result ({test}).",
    "tied": "The evidence cannot separate {name} from {others} ({test}).",
    "any other": "any other method",
    "untested": "Too few datasets to tell for {names}.",
    "test": "{test} at 5%",
    "corrected test": "{test} at 5%, with Holm's correction for {rivals}",
    "datasets": "Wilcoxon signed-rank test",
    "rows": "corrected t-test over test rows and splits",
    "rows alone": "corrected t-test over test rows",
    "splits": "corrected resampled t-test",
    "quickest": "Of the closely tied methods, {name} is the quickest to fit ({times}){price}.",
    "times": "{own}, against {other} for {name}",
    "price": ", and trails by {mean} on average",
    "tuning": "against the defaults",
    "threshold": "against tuning alone",
    "remedy": "against the plain method, each with its own threshold",
    "remedy of scores": "against the plain method",
    "substitute": "in place of a threshold, against the plain method with one",
}


def say(phrase: str, **fields: object) -> str:
    return PHRASES[phrase].format(**fields)


def compared_with(kind: str, *, is_of_labels: bool) -> str:
    """What an effect of this kind is measured against."""
    return say("remedy of scores" if kind == "remedy" and not is_of_labels else kind)
