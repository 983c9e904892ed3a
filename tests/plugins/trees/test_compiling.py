import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import imbench_trees
from imbench_trees import HDRFClassifier, growing

pytestmark = pytest.mark.slow

SCRIPT = """
import json, imbench_trees
from imbench_trees import HDDTClassifier, growing
print(json.dumps({
    "file": imbench_trees.__file__,
    "labels": HDDTClassifier().fit([[0], [1]], [0, 1]).predict([[0], [1]]).tolist(),
    "compiled": bool(growing.grow_tree.stats.cache_misses),
    "growers": len(growing.grow_tree.signatures),
}))
"""


def run_script(**options):
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_a_second_process_compiles_nothing():
    report, _ = run_script()
    assert not report["compiled"]
    assert report["growers"] == 1, "two classes must not load the grower for several"


def test_a_read_only_installation_without_a_home_works(tmp_path):
    package = tmp_path / "imbench_trees"
    source = Path(imbench_trees.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops even root, whom permissions do not.
    blocked = package / "__pycache__"
    blocked.touch()
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env |= {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "NUMBA_OPT": "0"}
    report, messages = run_script(cwd=tmp_path, env=env)
    assert (report["file"], report["labels"]) == (str(package / "__init__.py"), [0, 1])
    assert report["compiled"]
    assert messages.count("NUMBA_CACHE_DIR") == 1


@pytest.mark.parametrize("dtype", ["f8", "f4", ">f8", "i2", "O"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_one_signature_serves_every_array(dtype, order):
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 9, (60, 3)), rng.integers(0, 2, 60)
    expected = HDRFClassifier(5, random_state=0).fit(X, y).predict_proba(X)
    X = X.astype(dtype, order=order)
    X.flags.writeable = y.flags.writeable = False
    model = HDRFClassifier(5, random_state=0).fit(X, y)
    np.testing.assert_array_equal(model.predict_proba(X[::2]), expected[::2])
    assert len({types[1:] for types in growing.grow_tree.signatures}) == 1
