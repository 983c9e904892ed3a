"""How each table is printed: its caption, its columns and what is bold."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from imbench.ranking.differences import SEPARATED
from imbench.ranking.phrases import compared_with
from imbench.ranking.wording import fixed
from imbench.report.paper.bibliography import Bibliography
from imbench.report.paper.frames import Findings
from imbench.report.paper.layout import Cell, Sheet

NOTHING = "–"
Column = tuple[str, list[Cell]]


def number(value: float, decimals: int = 3) -> str:
    return NOTHING if pd.isna(value) else fixed(value, decimals).replace("-", "−")


def names(values: Iterable[str]) -> list[Cell]:
    return [Cell(value) for value in values]


def numbers(values: Iterable[float], decimals: int = 3) -> list[Cell]:
    return [Cell(number(value, decimals)) for value in values]


def counts(values: Iterable[int]) -> list[Cell]:
    return [Cell(NOTHING if pd.isna(value) else f"{value:,}") for value in values]


def records(table: pd.DataFrame) -> list[str]:
    return [f"{w}/{t}/{lost}" for w, t, lost in table[["wins", "ties", "losses"]].to_numpy()]


def difference_columns(table: pd.DataFrame) -> list[Column]:
    """Of a table with the fields of a `Difference`; those that pass the test are bold."""
    rows = table.to_dict("records")
    intervals = [
        NOTHING if pd.isna(row["low"]) else f"{number(row['low'])} to {number(row['high'])}"
        for row in rows
    ]
    return [
        ("Difference", [Cell(number(r["difference"]), r["standing"] in SEPARATED) for r in rows]),
        ("95% interval", names(intervals)),
        ("W/T/L", names(records(table))),
        ("p", names(map(_p_value, table["adjusted_p"], table["standing"]))),
    ]


def _p_value(p: float, standing: str) -> str:
    return "too few" if standing == "untested" else "<0.001" if p < 0.001 else number(p)


def change_names(effects: pd.DataFrame) -> pd.Series:
    return effects["change"].mask(effects["kind"] == "substitute", effects["change"] + " instead")


def effect_kinds(findings: Findings) -> str:
    """In words, what each kind of effect is measured against."""
    titles = {"tuning": "Tuning", "threshold": "A threshold", "remedy": "A remedy"}
    titles["substitute"] = "A remedy marked 'instead'"
    is_of_labels, kinds = findings.metric.is_of_labels, findings.tables["effects"]["kind"].unique()
    said = (f"{titles[k]} is set {compared_with(k, is_of_labels=is_of_labels)}." for k in kinds)
    return " ".join(said)


MOST_NAMED_COLUMNS = 8
WITHOUT_SCORE = {"failed": "failed", "not_applicable": "n/a", "ok": NOTHING}


class Sheets:
    def __init__(self, findings: Findings, bibliography: Bibliography) -> None:
        self._tables, self._bibliography = findings.tables, bibliography
        self._several = len(findings.comparison.datasets) > 1
        self._metric, self._findings = findings.metric.name, findings
        lower = "" if findings.metric.greater_is_better else "; lower is better"
        self._measure = f"{self._metric} ({findings.variant}{lower})"
        self._units = "datasets" if self._several else "splits"

    def __iter__(self) -> Iterator[tuple[str, Sheet]]:
        """Those that have something to say. Times stand in the ranking."""
        printed = {
            "datasets": self._datasets,
            "ranking": self._ranking,
            "scores": self._scores,
            "rivals": self._rivals,
            **({"wins": self._wins} if self._several else {}),
            "effects": self._effects,
            "subsets": self._subsets,
            "sweeps": self._sweeps,
        }
        for name, sheet in printed.items():
            if len(self._tables[name]):
                yield name, sheet(self._tables[name])

    def _datasets(self, table: pd.DataFrame) -> Sheet:
        several_classes = (table["classes"] > 2).any()
        columns = [
            (
                "Dataset",
                names(table["dataset"] + table["sampled"].map({True: " (sample)", False: ""})),
            ),
            *((name.title(), counts(table[name])) for name in ("rows", "features", "categorical")),
            ("Classes", counts(table["classes"]) if several_classes else []),
            ("Rarest class" if several_classes else "Positives", counts(table["positives"])),
            ("Imbalance ratio", numbers(table["imbalance_ratio"], 1)),
            ("Domain", names(table["domain"])),
            ("Source", self._sources(table["citation"])),
        ]
        caption = (
            "The datasets. The imbalance ratio is the largest class's rows over the smallest's."
        )
        return Sheet(caption, _informative(columns), left=frozenset({"Domain"}))

    def _ranking(self, table: pd.DataFrame) -> Sheet:
        columns = [
            ("Method", names(table["method"])),
            ("Rank", counts(table["rank"])),
            ("Mean rank", numbers(table["mean_rank"], 2) if self._several else []),
            ("Mean score", numbers(table["score"])),
            ("Seconds to fit", numbers(table["fit_seconds"])),
            ("Seconds to predict", numbers(table["predict_seconds"])),
            ("Failed jobs", counts(table["failed"]) if table["failed"].any() else []),
            ("Source", self._sources(table["citation"])),
        ]
        caption = f"The methods, ranked by {self._measure}."
        if table["score"].isna().any():
            caption += " A method that lacks a score on any dataset has no mean."
        return Sheet(caption, _informative(columns))

    def _scores(self, table: pd.DataFrame) -> Sheet:
        def cell(mean: float, deviation: float, best: bool, status: str) -> Cell:
            if pd.isna(mean):
                return Cell(WITHOUT_SCORE[status])
            return Cell(
                number(mean) + ("" if pd.isna(deviation) else f"±{number(deviation)}"), best
            )

        cells = map(cell, table["mean"], table["deviation"], table["best"], table["status"])
        caption = f"Mean ± standard deviation over splits of {self._measure}. The best is bold."
        # A page has more lines than columns, so whichever are more go down it.
        down, across = ("dataset", "method")
        if table["method"].nunique() > 4 * table["dataset"].nunique():
            down, across = across, down
        return Sheet(caption, _pivoted(down.title(), table[down], table[across], cells))

    def _rivals(self, table: pd.DataFrame) -> Sheet:
        caption = (
            f"The lead of {table['method'].iloc[0]} over each rival in {self._measure}; a positive "
            f"lead is better. W/T/L counts the {self._units} won, tied and lost. The p-values have "
            "Holm's correction for these rivals, and significant differences are bold."
        )
        return Sheet(caption, [("Rival", names(table["rival"])), *difference_columns(table)])

    def _wins(self, table: pd.DataFrame) -> Sheet:
        methods = list(table["method"].unique())
        short = len(methods) > MOST_NAMED_COLUMNS
        down = {m: f"({n}) {m}" if short else m for n, m in enumerate(methods, start=1)}
        across = {m: f"({n})" if short else m for n, m in enumerate(methods, start=1)}
        cells = map(Cell, records(table), table["separated"])
        rows, columns = table["method"].map(down), table["rival"].map(across)
        caption = (
            f"Datasets that the row's method wins/ties/loses against the column's, by "
            f"{self._measure}. Bold pairs differ after Holm's correction for all pairs."
        )
        return Sheet(caption, _pivoted("Method", rows, columns, cells, across=[*across.values()]))

    def _effects(self, table: pd.DataFrame) -> Sheet:
        caption = (
            f"What each change adds to {self._metric}; a positive difference is better. "
            f"{effect_kinds(self._findings)} W/T/L counts {self._units}. The p-values have "
            "Holm's correction within each kind of change, and significant differences are bold."
        )
        methods = names(name or "mean over methods" for name in table["method"])
        keys = [("Change", names(change_names(table))), ("Method", methods)]
        return Sheet(caption, keys + difference_columns(table), keys=2)

    def _subsets(self, table: pd.DataFrame) -> Sheet:
        order = {name: position for position, name in enumerate(self._tables["ranking"]["method"])}
        titles = [
            f"{a}: {s} ({n})" for a, s, n in table[["aspect", "subset", "datasets"]].to_numpy()
        ]
        cells = map(Cell, (number(rank, 1) for rank in table["mean_rank"]), table["rank"] == 1)
        rows = sorted(set(table["method"]), key=order.__getitem__)
        caption = (
            f"Mean ranks by {self._measure} within subsets of the datasets, whose number is in "
            "brackets. Each subset's best is bold."
        )
        if len(rows) <= MOST_NAMED_COLUMNS:
            return Sheet(caption, _pivoted("Subset", titles, table["method"], cells, across=rows))
        return Sheet(caption, _pivoted("Method", table["method"], titles, cells, down=rows))

    def _sweeps(self, table: pd.DataFrame) -> Sheet:
        titles = [f"{sweep} = {value}" for sweep, value in table[["sweep", "value"]].to_numpy()]
        caption = f"Mean {self._measure} along each sweep. Test rows are never changed."
        return Sheet(caption, _pivoted("Method", table["method"], titles, numbers(table["score"])))

    def _sources(self, citations: Iterable[str]) -> list[Cell]:
        commands = map(self._bibliography.cite, citations)
        return [Cell("[00, 00]", latex=command) if command else Cell("") for command in commands]


def _informative(columns: list[tuple[str, list[Cell]]]) -> list[tuple[str, list[Cell]]]:
    return [column for column in columns if any(c.text not in ("", NOTHING) for c in column[1])]


def _pivoted(
    title: str,
    rows: Iterable[str],
    columns: Iterable[str],
    cells: Iterable[Cell],
    down: Sequence[str] = (),
    across: Sequence[str] = (),
) -> list[tuple[str, list[Cell]]]:
    found = dict(zip(zip(rows, columns, strict=True), cells, strict=True))
    down = down or list(dict.fromkeys(row for row, _ in found))
    across = across or list(dict.fromkeys(column for _, column in found))
    body = [(c, [found.get((row, c), Cell(NOTHING)) for row in down]) for c in across]
    return [(title, names(down)), *body]
