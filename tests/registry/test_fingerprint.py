"""Which edits to source code change a method's fingerprint."""

import sys
from dataclasses import replace
from importlib import metadata

import pytest

from imbench import Method, Sampler
from imbench.registry import fingerprint
from imbench.registry.contender import Contender
from imbench.registry.discovery import Registry
from imbench.registry.fingerprint import CodeReader
from imbench.registry.source import Modules

PLUGIN = '''
"""Two methods."""
from functools import partial
from imbench import Method, hookimpl
import shapes

WIDTH = 3  # columns

def wide(trial, data):
    """Its space."""
    return {"n": trial.suggest_int("n", 1, WIDTH)}

def narrow(trial, data):
    wide = 7
    return {"n": wide}

def declare(name, space, **options):
    return Method(name, f"shapes:{name.title()}", space=space, **options)

METHODS = [declare("round", wide, description="Round")]
again = partial(declare, citation="")
METHODS.append(again("square", narrow))
for size in (10, 20):
    METHODS += [Method(f"dot{size}", "shapes:Dot", space=lambda t, d, n=size: {"n": n + 1})]
METHODS += [Method("a", dict, params=lambda d: {0: 1}), Method("b", dict, params=lambda d: {1: 2})]

@hookimpl
def imbench_methods():
    return METHODS
'''
SHAPES = """
class Round:
    radius = 1

class Square:
    side = 2

class Dot:
    pass
"""
EVERY = {"round", "square", "dot10", "dot20", "a", "b"}


def fingerprints(path):
    registry = Registry(path)
    reader = CodeReader(registry.files)
    mine = [name for name, plugin in registry.methods.plugins.items() if plugin == str(path)]
    return {name: reader.code(registry.contender(name)).fingerprint for name in mine}


@pytest.mark.parametrize(
    ("old", "new", "rerun"),
    [
        ("# columns", "# features", set()),
        ('"""Its space."""', "", set()),
        ('"""Two methods."""', '"""More\n\nmethods."""\n', set()),
        ("    pass", '    """Documented."""', set()),
        ('{"n": wide}', "{\n'n': (wide),\n}", set()),
        ("WIDTH = 3", "WIDTH = 4", EVERY),
        ("side = 2", "side = 2.0", EVERY),
        ("n + 1", "n - 1", EVERY),
        ("class Dot:", "Round.radius = 5\nclass Dot:", EVERY),
    ],
)
def test_any_edit_but_to_comments_and_layout_counts(bench, old, new, rerun):
    assert (PLUGIN + SHAPES).count(old) == 1
    bench.write("shapes.py", SHAPES)
    # A name that another module has, so that the file is imported under a hash of its bytes.
    before = fingerprints(bench.write("json.py", PLUGIN))
    bench.write("shapes.py", SHAPES.replace(old, new))
    after = fingerprints(bench.write("json.py", PLUGIN.replace(old, new)))
    assert before.keys() == EVERY
    assert {name for name in before if after[name] != before[name]} == rerun


def test_a_moved_project_keeps_its_fingerprints(bench):
    found = []
    for folder in ("here", "over/there"):
        (bench.folder / folder).mkdir(parents=True)
        bench.write(f"{folder}/shapes.py", SHAPES)
        found.append(fingerprints(bench.write(f"{folder}/mine.py", PLUGIN)))
        sys.path.pop()
    assert found[0] == found[1] != {}


LAZY = "import lazy_loader\n__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)"
# In each package, `main.value()` returns KNOB in some roundabout way.
ROUNDABOUT = {
    "relative": {"main": "from .a import X\ndef value(): return X", "a": "X = KNOB"},
    "parent": {
        "main": "from .sub.a import X\ndef value(): return X",
        "sub/a": "from ..b import Y as X",
        "b": "Y = KNOB",
    },
    "star": {"main": "from .a import *\ndef value(): return X", "a": "X = KNOB"},
    "inside": {"main": "def value():\n from . import a\n return a.X", "a": "X = KNOB"},
    "dotted": {"main": "import pkg.a\ndef value(): return pkg.a.X", "a": "X = KNOB"},
    "optional": {
        "main": "try:\n from .a import X\nexcept ImportError:\n X = 0\ndef value(): return X",
        "a": "X = KNOB",
    },
    "lazy": {
        "main": "import pkg\ndef value(): return pkg.X",
        "__init__": LAZY,
        "__init__.pyi": "from .a import X as X",
        "a": "X = KNOB",
    },
    "getattr": {"main": "from . import a\ndef value(): return getattr(a, 'X')", "a": "X = KNOB"},
    "submodule": {
        "main": "import pkg.a\ndef value(): return getattr(pkg, 'a').X",
        "a": "X = KNOB",
    },
    "module hook": {
        "main": "from . import a\ndef value(): return a.X",
        "a": "def __getattr__(name): return KNOB if name == 'X' else object.missing",
    },
    "globals": {"main": "X = KNOB\ndef value(): return globals()['X']"},
    "eval": {"main": "X = KNOB\ndef value(): return eval('X')"},
    "sys.modules": {"main": "import sys\nX = KNOB\ndef value(): return sys.modules[__name__].X"},
    "default": {"main": "X = KNOB\ndef value(X=X): return X"},
    "comprehension": {"main": "X = [KNOB]\ndef value(): return [X for X in X][0]"},
    "rebound": {"main": "X = 0\ndef value(): return X\nfor X in [KNOB]: pass"},
    "global": {"main": "def set():\n global X\n X = KNOB\nunused = set()\ndef value(): return X"},
    "alias": {"main": "A = []\nB = A\nB.append(KNOB)\ndef value(): return A[0]"},
    "argument": {
        "main": "A = {}\ndef put(d): d[0] = KNOB\nunused = put(A)\ndef value(): return A[0]"
    },
    "patch": {
        "main": "from . import a, b\ndef value(): return a.X",
        "a": "X = 0",
        "b": "from . import a\na.X = KNOB",
    },
    "init": {
        "main": "from .a import T\ndef value(): return T[0]",
        "a": "T = {}",
        "__init__": "from .a import T\nT[0] = KNOB",
    },
    "decorator": {
        "main": "T = []\ndef enter(f): T.append(f)\n@enter\ndef f(): return KNOB\n"
        "def value(): return T[0]()"
    },
    "constructor": {
        "main": "T = []\nclass A:\n def __init__(self, x): T.append(x)\na = A(KNOB)\n"
        "def value(): return T[0]"
    },
    "subclass hook": {
        "main": "T = []\nclass A:\n def __init_subclass__(c): T.append(c)\n"
        "class B(A): X = KNOB\ndef value(): return T[0].X"
    },
    "subclasses": {
        "main": "class A: pass\nclass B(A): X = KNOB\ndef value(): return A.__subclasses__()[0].X"
    },
    "partial": {
        "main": "from functools import partial\nT = []\nput = partial(T.append)\n_ = put(KNOB)\n"
        "def value(): return T[0]"
    },
    "declared": {
        "main": "from imbench import Method\nT = {}\ndef note(x): T[0] = x\n"
        "M = Method('m', dict, space=note(KNOB))\ndef value(): return T[0]"
    },
}


def traced(module):
    return [file.digest for file in Modules().follow([module])[0]]


@pytest.mark.parametrize("way", ROUNDABOUT)
@pytest.mark.slow
def test_whatever_changes_the_result_changes_the_trace(bench, monkeypatch, way):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    sys.path.append(str(bench.folder))
    (bench.folder / "pkg/sub").mkdir(parents=True)
    traces = []
    for knob in (1, 2):
        for name, text in ({"__init__": ""} | ROUNDABOUT[way]).items():
            file = name if "." in name else f"{name}.py"
            bench.write(f"pkg/{file}", text.replace("KNOB", str(knob)))
        traces.append(traced("pkg.main"))
        assert __import__("pkg.main").main.value() == knob
        for name in [name for name in sys.modules if name.partition(".")[0] == "pkg"]:
            del sys.modules[name]
    assert traces[0] != traces[1]


@pytest.mark.slow
def test_libraries_are_those_that_importlib_names():
    modules, expected = Modules(), metadata.packages_distributions()
    for name in ("sklearn", "imblearn", "numpy", "pulp", "torch", "threadpoolctl"):
        assert modules.libraries([name]) == set(expected[name])


def test_what_a_notebook_defines_counts_by_its_code_and_values():
    def code(text, **values):
        space = eval(text, values)
        return CodeReader([]).code(Contender(Method("m", dict, space=space))).fingerprint

    assert code("lambda t, d: N", N=1) == code("lambda t, d:  (N)", N=1)
    assert (
        code("lambda t, d: N", N=2) != code("lambda t, d: N", N=1) != code("lambda t, d: -N", N=1)
    )


def test_the_version_of_imbench_is_recorded_but_only_other_libraries_count(monkeypatch):
    def code(**versions):
        monkeypatch.setattr(fingerprint, "library_version", lambda name: versions.get(name, "1"))
        return CodeReader([]).code(Contender(Method("m", dict, requires=["rich"])))

    assert code(imbench="2").libraries["imbench"] == "2"
    assert code(imbench="2").fingerprint == code().fingerprint != code(rich="2").fingerprint
    assert code(numpy="2").fingerprint != code().fingerprint == code(typer="2").fingerprint


def test_a_class_that_the_host_offers_counts_and_the_rest_of_the_host_does_not(bench):
    from imbench import WOEEncoder

    sys.path.append(str(bench.folder))
    bench.write("main.py", "import imbench\ndef f(): return imbench.WOEEncoder, imbench.Method")
    reader, plain = CodeReader([]), Method("m", dict)
    for method in (replace(plain, estimator="main:f"), replace(plain, params={"e": WOEEncoder()})):
        sources = reader.code(Contender(method)).sources
        assert "imbench.encoding.woe" in sources
        assert not any(name.startswith(("imbench.registry", "imbench.api")) for name in sources)
    assert reader.code(Contender(plain), Registry().metrics.values()).sources == {}


@pytest.fixture(scope="module")
def bundled():
    registry, reader = Registry(), CodeReader([])
    return {name: reader.code(registry.contender(name)) for name in registry.methods}


def test_a_method_depends_on_the_plugins_and_libraries_it_imports(bundled):
    assert all(code.is_bundled and not code.carried for code in bundled.values())
    assert {"imbench_iec.network", "imbench_trees.hddt"} <= bundled["iec"].sources.keys()
    assert "imbench_lp" not in bundled["iec"].sources
    assert {"torch", "numba", "scikit-learn", "optuna"} <= bundled["iec"].libraries.keys()
    assert "xgboost" not in " ".join(bundled["lightgbm"].libraries)
    assert "imbench.encoding.woe_bins" in bundled["msd"].sources


def test_every_sampler_of_a_chain_counts_in_its_place():
    reader, method = CodeReader([]), Method("m", dict)
    first, second = Sampler("a", list), Sampler("b", set)
    chains = [
        *([], [first], [first, second], [second, first]),
        [replace(first, params={"k": 1}), second],
        [first, replace(second, multiclass=True)],
        [replace(first, requires=["rich"]), second],
    ]
    found = {reader.code(Contender(method, tuple(chain))).fingerprint for chain in chains}
    assert len(found) == len(chains)
