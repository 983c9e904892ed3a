"""Workers round alike on every processor that has AVX2."""

import json

import numpy as np
import pytest
import torch

import imbench
from imbench.running.sandbox.routines import choose_routines, worker_routines

pytestmark = pytest.mark.slow

REPORTER = """
import json, os
from pathlib import Path
import numpy as np
import torch
from sklearn.dummy import DummyClassifier
from threadpoolctl import threadpool_info
from imbench import Method, hookimpl

class Reporter(DummyClassifier):
    def fit(self, X, y):
        Path(__file__).with_name("used.json").write_text(json.dumps({
            "numpy": np.show_config(mode="dicts")["SIMD Extensions"]["found"],
            "openblas": [p["architecture"] for p in threadpool_info() if "architecture" in p],
            "torch": torch.backends.cpu.get_cpu_capability(),
            "mkl": os.environ["MKL_CBWR"],
        }))
        return super().fit(X, y)

@hookimpl
def imbench_methods():
    return [Method("reporter", Reporter)]
"""


def test_the_name_follows_this_processor():
    name = worker_routines().name
    if torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512"):
        assert name.startswith("AVX2")
    else:
        assert np.show_config(mode="dicts")["SIMD Extensions"]["baseline"][0] in name


@pytest.mark.skipif(worker_routines().name != "AVX2", reason="needs AVX2, and no other choice")
def test_a_workers_libraries_use_the_shared_routines(bench):
    plugin = bench.write("reporter.py", REPORTER)
    results = imbench.run(bench.suite(["reporter"]), plugin=plugin, out=bench.out, jobs=1)
    assert results.failures().empty
    used = json.loads((bench.folder / "used.json").read_text())
    assert not [name for name in used["numpy"] if "512" in name or name == "X86_V4"]
    assert set(used["openblas"]) == {"Haswell"}
    assert (used["torch"], used["mkl"]) == ("AVX2", "COMPATIBLE")


@pytest.mark.parametrize(
    ("required", "optional", "disabled"),
    [
        (["X86_V2"], ["X86_V3"], ""),
        (["X86_V2"], ["X86_V3", "X86_V4", "AVX512_ICL"], "X86_V4 AVX512_ICL"),
        (["X86_V2", "X86_V3"], ["X86_V4"], "X86_V4"),
        (["SSE3"], ["AVX", "FMA3", "AVX2", "AVX512F", "AVX512_SKX"], "AVX512F AVX512_SKX"),
    ],
)
def test_processors_with_avx2_share_a_name_and_lose_what_is_wider(required, optional, disabled):
    routines = choose_routines(required, optional, {})
    assert routines.name == "AVX2"
    assert routines.variables["NPY_DISABLE_CPU_FEATURES"] == disabled


@pytest.mark.parametrize("instructions", [["NEON", "ASIMD"], ["SSE3", "AVX"]])
def test_other_processors_are_not_asked_for_what_they_lack(instructions):
    routines = choose_routines(instructions[:1], instructions[1:], {})
    assert (routines.name, routines.variables) == (" ".join(instructions), {})


def test_the_users_choice_stands_and_is_named_if_it_differs():
    chosen = {"MKL_CBWR": "AUTO", "OPENBLAS_CORETYPE": "Haswell"}
    routines = choose_routines(["X86_V2"], ["X86_V3"], chosen)
    assert routines.name == "AVX2 MKL_CBWR=AUTO"
    assert routines.variables.items() >= chosen.items()


def test_numpy_is_never_given_both_of_its_variables():
    routines = choose_routines([], ["X86_V3", "X86_V4"], {"NPY_ENABLE_CPU_FEATURES": "X86_V4"})
    assert routines.variables["NPY_DISABLE_CPU_FEATURES"] == ""
    assert "NPY_ENABLE_CPU_FEATURES=X86_V4" in routines.name
