"""``python -m benchmarks [AREA ...]`` prints one Markdown row per measurement."""

import os
import platform
import sys
from importlib import import_module

AREAS = (
    "trees",
    "lp",
    "binning",
    "network",
    "startup",
    "suite",
    "release",
    "waiting",
    "ensemble",
    "auto",
    "scale",
    "predict",
)


def main(areas: list[str]) -> None:
    if unknown := set(areas) - set(AREAS):
        sys.exit(f"Unknown benchmark {unknown.pop()!r}. Choose from: {', '.join(AREAS)}.")
    # Before NumPy loads, so that both sides get one thread unless a benchmark asks for more.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Peer | Ours | Peer's | Ratio | Target | Peak MB, ours / peer's | Quality |")
    print("|---|---|--:|--:|--:|---|--:|---|")
    for area in areas or AREAS:
        for measurement in import_module(f"benchmarks.{area}").measurements():
            print(measurement.row(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
