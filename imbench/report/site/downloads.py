"""A suite's CSV files, its suite file and the commands that rerun it."""

import shlex
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import tomli_w

from imbench.evaluation.metrics import metric_of_share
from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.leaderboard import standings
from imbench.ranking.wording import TRUSTED_DECIMALS
from imbench.registry.records import BASELINE_PREFIX, Metric
from imbench.report.site.scored_suite import ScoredSuite
from imbench.report.tables import to_csv
from imbench.storage.records import DatasetRecord

DECIMALS = 4
RATINGS = ["rating", "rating_low", "rating_high"]


def leaderboard_csv(suite: ScoredSuite) -> str:
    """Every ranking over all datasets, one under another."""
    rows = [row for m in suite.measures for v in VARIANTS for row in _ranking(suite, m, v)]
    table = pd.DataFrame(rows)
    return _csv(
        suite, table.astype({name: "Int64" for name in ("rank", *RATINGS) if name in table})
    )


def _ranking(suite: ScoredSuite, metric: Metric, variant: str) -> Iterator[dict[str, Any]]:
    grid, ratings = suite.study.grids[variant], suite.ratings(metric, variant)
    means = grid.means(metric.name).to_dict()
    table = standings(grid, suite.study.comparison(metric, variant))
    for rank, method, mean_rank, failed in table.to_numpy().tolist():
        row = {"metric": metric.name, "variant": variant, "rank": rank, "method": method}
        row |= {"mean_rank": mean_rank, "mean": means[method], "failed": failed}
        yield row | dict(zip(RATINGS, ratings.get(method, ()), strict=False))


def dataset_means_csv(suite: ScoredSuite) -> str:
    columns = [*suite.metrics, "fit_seconds", *(metric.name for metric in suite.costs.values())]
    keys = ["dataset", "method", "variant"]
    tables = [
        pd.DataFrame(
            {name: grid.mean_matrix(name).ravel() for name in columns},
            pd.MultiIndex.from_product([grid.datasets, grid.methods, [variant]], names=keys),
        ).reset_index()
        for part in suite.parts
        for variant, grid in part.grids.items()
        if grid.datasets
    ]
    table = pd.concat(tables) if tables else pd.DataFrame(columns=[*keys, *columns])
    table = table.drop_duplicates(keys, keep="last")
    return _csv(suite, table.sort_values("dataset", kind="stable"))


def _csv(suite: ScoredSuite, table: pd.DataFrame) -> str:
    numbers = table.select_dtypes(float)
    rounded = {
        name: np.round(v.round(TRUSTED_DECIMALS), DECIMALS) + 0.0 for name, v in numbers.items()
    }
    return to_csv(table.assign(**rounded).assign(suite=suite.name))


def suite_toml(suite: ScoredSuite) -> str:
    """A suite file with the run's own settings, methods and datasets."""
    run = suite.run
    # A review budget or a precision takes the place of both metrics.
    implied = {"protocol"} | (
        {"metric", "threshold_metric"} if metric_of_share(run.settings) else set()
    )
    entries = {entry["name"]: entry for entry in map(_dataset_entry, run.datasets)}
    content = {
        "name": suite.name,
        "description": run.description,
        "methods": [name for name in suite.method_names if not name.startswith(BASELINE_PREFIX)],
        **_tidied({key: value for key, value in run.settings.items() if key not in implied}),
        **_tidied(_declarations(suite)),
        "datasets": list(entries.values()),
    }
    return tomli_w.dumps(content)


def _declarations(suite: ScoredSuite) -> dict[str, Any]:
    """Without the suite's own methods that were not run, since declaring one runs it."""
    declared: dict[str, Any] = dict(suite.run.declarations or {})
    needed, kept = {name.rpartition("+")[2] for name in suite.method_names}, []
    for custom in reversed(declared.get("custom_methods", [])):
        if custom["name"] in needed:
            needed.add(custom.get("base", ""))
            kept.append(custom)
    return declared | {"custom_methods": kept[::-1]}


def _dataset_entry(dataset: DatasetRecord) -> dict[str, Any]:
    entry = {**dataset.spec, "name": dataset.table}
    if dataset.costs and not entry.get("costs"):
        entry["costs"] = dict(zip(("false_negative", "false_positive"), dataset.costs, strict=True))
    return _tidied(entry)


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    """In key order and without empty entries, as TOML has no null."""
    return {
        key: _tidied(value) if isinstance(value, dict) else value
        for key, value in sorted(table.items())
        if value is not None and value != []
    }


def run_command(suite: ScoredSuite, method: str | None = None) -> str:
    """From the downloaded file, since a bundled suite of that name may have changed since."""
    # A blend needs all the others, and a baseline is no method that can be named.
    is_alone = method and method not in suite.blends and not method.startswith(BASELINE_PREFIX)
    words = ["imbench", "run", suite.at.suite_file_name]
    needed = (record for record in suite.run.methods if not is_alone or record.name == method)
    for file in sorted({file for record in needed for file in record.plugin_files}):
        words += ["--plugin", file]
    return shlex.join([*words, "--methods", str(method)] if is_alone else words)


def submission_commands(suite: ScoredSuite) -> list[str]:
    """For a method in a plugin file. Results of protocol 1 can only be replaced."""
    run, plugin = shlex.join(["imbench", "run", suite.at.suite_file_name]), "--plugin my_method.py"
    beside, replace = ("", " --replace") if suite.is_protocol_1 else (" --beside FOLDER", "")
    return [
        f"imbench check my-method {plugin}",
        f"{run} --methods my-method {plugin} --out mine{beside}",
        f"imbench publish mine --to FOLDER --compact{replace}",
    ]
