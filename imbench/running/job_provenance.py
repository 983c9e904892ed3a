"""What is recorded of every job, however it ended."""

import platform
from functools import cache

import numpy as np
import psutil
from pydantic import JsonValue

from imbench.evaluation.provenance import Provenance
from imbench.planning.plan import Job


def job_provenance(job: Job, seconds: float, peak_bytes: int) -> Provenance:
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
def _hardware() -> dict[str, JsonValue]:
    simd = np.show_config(mode="dicts").get("SIMD Extensions", {})
    return {
        "system": platform.system(),
        "machine": platform.machine(),
        # Numerical libraries choose their routines by these, and each routine rounds its own way.
        "vector_instructions": " ".join(simd.get("baseline", []) + simd.get("found", [])),
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30, 1),
    }
