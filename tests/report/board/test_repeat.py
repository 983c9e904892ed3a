import runpy
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[3] / "benchmarks" / "repeat.py"
repeat = SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def test_only_the_changed_job_of_the_repeated_dataset_counts_as_changed(run, tools):
    (published,) = tools.read(tools.offer(run, compact=True))
    new = tools.on(run, "glass1")
    job, *others = new.jobs
    inverted = tools.with_predictions(job, "tuned", lambda p: replace(p, y_pred=1 - p.y_pred))

    jobs = repeat.side_by_side(published, replace(new, jobs=(*others, inverted)))

    key = job.dataset, job.method, job.split
    assert len(jobs) == 4
    assert list(jobs.index[~jobs["reproduced"]]) == [key]
    # Inverted labels turn a balanced accuracy of b into 1 - b, in one of the method's two jobs.
    change = (1 - 2 * jobs.loc[key, "published"]) / 2
    expected = {"cart": 0, "logistic": 0, job.method: change}
    assert repeat.by_method(jobs)["change"].to_dict() == pytest.approx(expected)
