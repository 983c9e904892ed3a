"""What is recorded of every job, however it ended."""

import platform
from functools import cache

import psutil
from pydantic import JsonValue

from imbench.evaluation.provenance import Provenance
from imbench.planning.plan import Job
from imbench.running.sandbox.routines import worker_routines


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
    return {
        "system": platform.system(),
        "machine": platform.machine(),
        "routines": worker_routines().name,
        "cores": psutil.cpu_count(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30, 1),
    }
