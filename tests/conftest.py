"""Tiny benchmarks in a temporary folder, and the real command line to drive them."""

import os
import subprocess
import sys
import textwrap
import time

import numpy as np
import pandas as pd
import pytest

# Test processes run side by side; threads within them would only compete.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

# No test may fetch a pretrained model.
os.environ["HF_HUB_OFFLINE"] = "1"

SUITE = """
name = "tiny"
methods = {methods}
{top}
[splits]
folds = 2
[tuning]
trials = {trials}
inner_folds = 2
[[datasets]]
source = "loans.csv"
target = "status"
{extra}
"""


def loans_table(rows=160, seed=0):
    rng = np.random.default_rng(seed)
    bad = np.arange(rows) % 5 == 0
    table = pd.DataFrame(
        {
            "income": (rng.normal(size=rows) - 1.5 * bad).round(4),
            "age": rng.normal(40, 10, rows).round(1),
            "region": rng.choice(["north", "south", "east"], rows),
            "status": np.where(bad, "bad", "good"),
        }
    )
    table.loc[rng.choice(rows, 8), "age"] = np.nan
    return table


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"
        self.table = loans_table()
        self.table.to_csv(folder / "loans.csv", index=False)

    def write(self, name, text):
        path = self.folder / name
        path.write_text(textwrap.dedent(text))
        return path

    def suite(self, methods, trials=2, top="", extra=""):
        text = SUITE.format(methods=list(methods), trials=trials, top=top, extra=extra)
        return self.write("tiny.toml", text)

    def start(self, *args, **options):
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "imbench", *map(str, args)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    def cli(self, *args, code=0, **options):
        process = self.start(*args, **options)
        try:
            stdout, stderr = process.communicate(timeout=280)
        finally:
            process.kill()
        assert process.returncode == code, stderr
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(args, code, stdout, stderr)

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the awaited state never came"
            time.sleep(0.05)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    # Plugin files add their folder to the path and their module to sys.modules.
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    yield Bench(tmp_path)
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture(scope="module")
def module_bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("bench"))
