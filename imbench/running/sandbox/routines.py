"""The numerical routines that workers use, and what is recorded of every job.

Libraries choose their routines by the processor, and each routine rounds in its own way. The last
bit can decide a neighbour or a trial, so all processors that have AVX2 are held to the same ones.
"""

import os
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import psutil

if TYPE_CHECKING:
    from imbench.evaluation.outcome import Provenance
    from imbench.planning.plan import Job

# NumPy's names for AVX2, before and since its version 2.4.
AVX2 = frozenset({"AVX2", "X86_V3"})
WIDER = ("AVX512", "X86_V4")


@dataclass(frozen=True)
class Routines:
    """`variables` go into a worker's environment. Workers round alike if their `name` is equal."""

    name: str
    variables: Mapping[str, str]


def worker_routines() -> Routines:
    return choose_routines(*_instructions(), os.environ)


def choose_routines(
    required: list[str], optional: list[str], environment: Mapping[str, str]
) -> Routines:
    """By the instructions that NumPy requires, and those it has found. The user's choice stands."""
    if AVX2.isdisjoint(required + optional):
        return Routines(" ".join(required + optional), {})
    wanted = {
        "OPENBLAS_CORETYPE": "Haswell",
        "ATEN_CPU_CAPABILITY": "avx2",
        # The only branch of torch's MKL that is the same for Intel and AMD.
        "MKL_CBWR": "COMPATIBLE",
        "NPY_DISABLE_CPU_FEATURES": " ".join(name for name in optional if name.startswith(WIDER)),
    }
    chosen = {name: environment.get(name, value) for name, value in wanted.items()}
    # NumPy refuses to start with both of its variables.
    if enabled := environment.get("NPY_ENABLE_CPU_FEATURES"):
        chosen |= {"NPY_DISABLE_CPU_FEATURES": "", "NPY_ENABLE_CPU_FEATURES": enabled}
    exceptions = [f"{name}={value}" for name, value in chosen.items() if value != wanted.get(name)]
    return Routines(" ".join(["AVX2", *exceptions]), chosen)


@cache
def _instructions() -> tuple[list[str], list[str]]:
    simd = np.show_config(mode="dicts").get("SIMD Extensions", {})
    return simd.get("baseline", []), simd.get("found", [])


def job_provenance(job: "Job", seconds: float, peak_bytes: int) -> "Provenance":
    return {
        "seed": job.seed,
        "hardware": _hardware(),
        "libraries": {"python": platform.python_version(), **job.code.libraries},
        "data_hash": job.data_hash,
        "split_hash": job.split_hash,
        "limits": job.limits.model_dump(),
        "seconds": round(seconds, 3),
        "peak_memory_mb": round(peak_bytes / 2**20),
    }


@cache
def _hardware() -> dict[str, Any]:
    return {
        "system": platform.system(),
        "machine": platform.machine(),
        "routines": worker_routines().name,
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30, 1),
    }
