"""What the fault says when a refit differs from the published job."""

from dataclasses import replace

import pytest
from sklearn.metrics import balanced_accuracy_score

from imbench.evaluation.outcome import Outcome
from imbench.registry.discovery import Registry
from imbench.report.verification import refits
from imbench.report.verification.findings import Findings
from imbench.running.sandbox.routines import worker_routines


@pytest.fixture
def job(run):
    return next(job for job in run.jobs if job.dataset == "glass1")


@pytest.fixture
def fault_of(run, job, tools, monkeypatch, tmp_path):
    y_true = next(d for d in run.datasets if d.name == job.dataset).splits[job.split].y_true
    perfect = tools.with_predictions(job, "tuned", lambda p: replace(p, y_pred=y_true))

    def fault(refitted=job.outcome, metric="balanced_accuracy", **provenance):
        outcome = replace(perfect.outcome, provenance=perfect.outcome.provenance | provenance)
        settings = run.settings | {"metric": metric}
        published = replace(run, settings=settings, jobs=(replace(job, outcome=outcome),))
        monkeypatch.setattr(refits, "rerun", lambda *_: [refitted])
        refits.check_refits([published], 1, Registry(), tmp_path, findings := Findings())
        (text,) = findings.faults
        return text

    return fault


def test_it_gives_both_scores_and_no_cause_on_an_equal_machine(fault_of, run, job):
    y_true = next(d for d in run.datasets if d.name == job.dataset).splits[job.split].y_true
    honest = balanced_accuracy_score(y_true, job.outcome.predictions["tuned"].y_pred)
    assert fault_of().endswith(
        f"Its tuned balanced_accuracy is 1.0000 as published, and {honest:.4f} here."
    )


def test_it_gives_no_scores_where_one_cannot_be_had(fault_of, job):
    assert fault_of(metric="uninstalled").endswith("tuned predictions.")
    failed = Outcome("failed", "No memory", {}, job.outcome.provenance)
    assert fault_of(failed).endswith("No memory.")


@pytest.mark.parametrize(
    ("hardware", "theirs"),
    [({"routines": "SVE"}, "SVE"), ({}, "not recorded"), ("a laptop", "not recorded")],
)
def test_other_routines_are_named_and_excuse_nothing(fault_of, hardware, theirs):
    ours = worker_routines().name
    assert fault_of(hardware=hardware).endswith(f"(published: {theirs}; here: {ours}).")


def test_other_libraries_are_named(fault_of):
    assert fault_of(libraries={"numpy": "1"}).endswith("other libraries: {'numpy': '1'}.")
