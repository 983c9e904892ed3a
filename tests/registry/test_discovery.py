import pytest

from imbench import InputError
from imbench.registry.discovery import Registry

PLUGIN = """
from imbench import Method, hookimpl

@hookimpl
def imbench_methods():
    return [Method("svm", "sklearn.svm:SVC")]
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("from imbench", "import absent_library\nfrom imbench", "absent_library"),
        ("def ", "def def ", "SyntaxError"),
        ("imbench_methods", "imbench_method", "Did you mean 'imbench_methods'?"),
        ("@hookimpl", "", "no function marked with @hookimpl"),
        ("imbench_methods()", "imbench_methods(config)", "config"),
        ('Method("svm", "sklearn.svm:SVC")', "'svm'", "must return a list of Method"),
        ('SVC")', 'SVC", encoding="one-hot")', "Did you mean 'onehot'?"),
        ("sklearn.svm", "absent_library", "until 'absent_library' is installed"),
    ],
)
def test_a_broken_plugin_is_named_and_the_others_work(bench, caplog, old, new, cause):
    broken = bench.write("broken.py", PLUGIN.replace(old, new))
    sound = bench.write("sound.py", PLUGIN.replace('"svm"', '"sound"'))
    registry = Registry([broken, sound])
    assert {"sound", "hddt", "logistic"} <= registry.methods.keys()
    assert "broken.py" in caplog.text
    assert cause in caplog.text


def test_two_plugins_claiming_a_name_are_both_named(bench):
    with pytest.raises(InputError, match=r"'svm'.*one\.py.*two\.py"):
        Registry([bench.write("one.py", PLUGIN), bench.write("two.py", PLUGIN)])


def test_a_plugin_file_shadows_no_module_and_may_be_given_twice(bench):
    path = bench.write("json.py", PLUGIN)
    assert "svm" in Registry([path, path]).shortlist()
    assert __import__("json").loads("1") == 1


def test_a_missing_plugin_file_is_refused(bench):
    bench.write("mine.py", PLUGIN)
    with pytest.raises(InputError, match=r"Did you mean 'mine\.py'"):
        Registry("mien.py")


def test_patterns_expand_in_order_and_once():
    names = Registry().expand(["hd*", "hddt", "r?s+cart"])
    assert names == ["hddt", "hdrf", "ros+cart", "rus+cart"]
