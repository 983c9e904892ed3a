"""Logistic regression on our bins and on optbinning's, each with its defaults."""

import sys
from collections.abc import Iterator

from benchmarks.harness import Measurement
from benchmarks.peers import python_with, quality_ratio, scored
from benchmarks.tables import UNSEEN, halves


def measurements() -> Iterator[Measurement]:
    python = python_with("optbinning", "optbinning")
    tasks = [(data, split) for data, splits in map(halves, UNSEEN) for split in splits]
    ours = [scored(sys.executable, *task, "our_bins") for task in tasks]
    theirs = [scored(python, *task, "optbinning") for task in tasks]
    work = f"Logistic regression on bins, both halves of {len(UNSEEN)} tables: ratio of ROC AUCs"
    yield quality_ratio(work, "optbinning", ours, theirs, "roc_auc")
