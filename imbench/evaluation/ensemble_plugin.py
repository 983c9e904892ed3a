"""Declares the ensemble as any plugin would, without loading what it needs to run."""

from imbench.registry.hooks import hookimpl
from imbench.registry.records import Ensemble, Method


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        Ensemble(
            "ensemble",
            "imbench.evaluation.blend:Blend",
            description="A weighted mean of the run's other methods, chosen on out-of-fold scores; "
            "it has spent all their budgets together",
            citation="Caruana, Niculescu-Mizil, Crew and Ksikes (2004)",
            shortlist=True,
            multiclass=True,
            family="ensemble",
            standing="published",
        )
    ]
