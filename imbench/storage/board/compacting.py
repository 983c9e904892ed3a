"""From a suite with every prediction to one with summaries."""

from dataclasses import replace
from functools import partial

from imbench.evaluation.outcome import VARIANTS, TrialRecord
from imbench.storage.board.suite import Block, BoardSuite
from imbench.storage.on_demand import OnDemand
from imbench.storage.records import DatasetRecord, JobRecord
from imbench.storage.summaries import CompactOutcome, summary_of
from imbench.storage.trials import rounded


def compacted(suite: BoardSuite) -> BoardSuite:
    datasets = {dataset.name: dataset for dataset in suite.outline.datasets}
    blocks = {pair: _block(block, datasets[pair[0]]) for pair, block in suite.blocks.items()}
    return BoardSuite(suite.outline, blocks)


def _block(block: Block, dataset: DatasetRecord) -> Block:
    if isinstance(block.jobs[0].outcome, CompactOutcome):
        return block
    jobs = (replace(job, outcome=_outcome(job, dataset)) for job in block.jobs)
    return replace(block, jobs=tuple(jobs))


def _outcome(job: JobRecord, dataset: DatasetRecord) -> CompactOutcome:
    outcome, provenance = job.outcome, job.outcome.provenance.copy()
    if "trials" in provenance:
        provenance["trials"] = [_shortened(trial) for trial in provenance["trials"]]
    variants = [variant for variant in VARIANTS if outcome.status_of(variant) == "ok"]
    summaries = OnDemand(variants, partial(summary_of, dataset, job))
    return CompactOutcome(outcome.status, outcome.error, {}, provenance, summaries=summaries)


def _shortened(trial: TrialRecord) -> TrialRecord:
    """With the digits that a plot needs, and without a traceback."""
    reason = trial["error"].partition("\n")[0] if trial["threshold_value"] is None else ""
    return rounded(trial | {"error": reason})
