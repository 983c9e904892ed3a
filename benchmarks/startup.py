"""How long the command line takes to answer."""

from collections.abc import Iterator

from benchmarks.commands import IMBENCH, time_python
from benchmarks.harness import Measurement, slowdown


def measurements() -> Iterator[Measurement]:
    peer = time_python("-c", "import sklearn.ensemble", repeats=5)
    for command, target in (("--help", 0.5), ("list methods", 1.2)):
        ours = time_python(*IMBENCH, *command.split(), repeats=5)
        yield slowdown(f"`imbench {command}`", "`import sklearn.ensemble`", ours, peer, target)
