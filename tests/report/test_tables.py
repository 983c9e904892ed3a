import csv
import io
import json
import random

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from imbench import InputError
from imbench.report import tables
from imbench.report.tables import format_table, to_csv

BOARD = pd.DataFrame({"method": ["a_&%", "[b]"], "g_mean": [-0.123456, np.nan], "failed": [0, 2]})


def test_csv_numbers_read_back_bit_for_bit(monkeypatch):
    monkeypatch.setattr(tables, "CSV_BLOCK_ROWS", 64)
    values = np.r_[np.random.default_rng(0).normal(size=200), 0.0, -0.0, 5e-324, -np.inf, np.nan]
    frame = pd.DataFrame({"score": values, "row": -np.arange(len(values))})
    back = pd.read_csv(io.StringIO(to_csv(frame)), dtype=object).astype(frame.dtypes)
    assert back["score"].to_numpy().tobytes() == values.tobytes()
    assert back["row"].tolist() == frame["row"].tolist()


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_csv_text_is_inert_and_otherwise_unchanged(dtype):
    texts = pd.Series(["=SUM(A1)", 'a,"b"\nc', "smote+cart", None, "x;=1"], dtype=dtype)
    text = to_csv(texts.to_frame("@title"))
    cells = [cell for (cell,) in csv.reader(io.StringIO(text))]
    assert cells == ["'@title", "'=SUM(A1)", 'a,"b"\nc', "smote+cart", "", "x;=1"]
    assert '"x;=1"' in text


def test_csv_of_mixed_and_empty_tables():
    assert to_csv(pd.DataFrame({"a": [True, 1, -1.5, "-x"]})) == "a\nTrue\n1\n-1.5\n'-x\n"
    assert to_csv(BOARD.iloc[:0]) == "method,g_mean,failed\n"


def test_json_has_null_for_missing_values():
    assert json.loads(format_table(BOARD, "json")) == [
        {"method": "a_&%", "g_mean": -0.123456, "failed": 0},
        {"method": "[b]", "g_mean": None, "failed": 2},
    ]


def test_markdown_cells_parse_back_to_their_plain_text():
    rng = random.Random(0)
    texts = ["<script>", "a|b", "_&%", "[x](y)", "&amp;", "a\\|b", "g_mean"]
    texts += ["".join(rng.choices("ab_*`|\\<>&[]()!~#", k=8)) for _ in range(300)]
    table = format_table(pd.DataFrame({"name": texts, "n": 1}), "markdown")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(table)
    cells = [token.children for token in tokens if token.type == "inline"][2::2]
    assert {part.type for cell in cells for part in cell} == {"text"}
    assert ["".join(part.content for part in cell) for cell in cells] == texts


def test_latex_uses_booktabs():
    assert format_table(BOARD, "latex").splitlines() == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"method  & g\_mean & failed \\",
        r"\midrule",
        r"a\_\&\% & -0.1235 &      0 \\",
        r"{[}b{]} &      -- &      2 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_unknown_format():
    with pytest.raises(InputError, match="Did you mean 'latex'"):
        format_table(BOARD, "latx")
