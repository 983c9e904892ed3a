"""Adding methods and datasets to a published suite."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from imbench.storage.board.container import canonical_json, checksum
from imbench.storage.board.folder import dataset_path, method_path
from imbench.storage.board.split_arrays import split_checksum
from imbench.storage.board.suite import Block, BoardSuite, Pair
from imbench.storage.records import DatasetRecord, MethodRecord, RunRecord, Settings

OTHER_TERMS = "was run on other data, labels, splits or budget than its suite has"


def terms_checksum(settings: Settings, dataset: DatasetRecord) -> str:
    """Ties a method's jobs on a dataset to the data, splits and budget that they ran under."""
    return checksum(canonical_json([settings, dataset_terms(dataset)]))


def differences(board: RunRecord, run: RunRecord) -> Iterator[str]:
    """Each reason that the run cannot join the leaderboard's suite."""
    published, offered = _flat(board.settings), _flat(run.settings)
    if published["protocol"] != offered["protocol"]:
        yield (
            f"The protocol differs: {board.suite!r} was published under protocol "
            f"{published['protocol']}, and these results are of protocol {offered['protocol']}. "
            "The two cannot be ranked together."
        )
        return
    for key in sorted(published.keys() | offered.keys()):
        if published.get(key) != offered.get(key):
            topic = "budget" if key.startswith(("tuning", "limits")) else "protocol"
            yield (
                f"The {topic} differs: {key} is {published.get(key)} on the leaderboard "
                f"and {offered.get(key)} in the results."
            )
    datasets = {dataset.name: dataset for dataset in board.datasets}
    for dataset in (dataset for dataset in run.datasets if dataset.name in datasets):
        old, new = dataset_terms(datasets[dataset.name]), dataset_terms(dataset)
        if changed := [term for term in old if old[term] != new[term]]:
            # Other data imply other splits, so the first is the cause.
            yield f"The {changed[0]} of {dataset.name!r} differ from the leaderboard's."


def dataset_terms(dataset: DatasetRecord) -> dict[str, Any]:
    """Not its path or its citation: those may differ between people with the same table."""
    costs = dataset.cost_matrix
    return {
        "data": dataset.fingerprint,
        "costs": costs and [[float(cost) for cost in row] for row in costs],
        "splits": [[split.fingerprint, split_checksum(split)] for split in dataset.splits],
    }


def _flat(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in settings.items():
        flat |= (
            _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


def merged(old: BoardSuite, new: BoardSuite) -> BoardSuite:
    """The new blocks join the old ones, and replace those of the same method and dataset."""
    before, offered = old.outline, new.outline
    methods = {method.name: method for method in before.methods}
    datasets = {dataset.name: dataset for dataset in before.datasets}

    def home(dataset: str, method: str) -> str:
        if (dataset, method) in old.blocks:
            return old.blocks[dataset, method].path
        if method in methods and dataset not in datasets:
            return dataset_path(old.name, dataset)
        return method_path(old.name, method)

    added = {pair: replace(block, path=home(*pair)) for pair, block in new.blocks.items()}
    kept = {pair: block for pair, block in old.blocks.items() if pair not in added}
    # A submission leaves the others' descriptions alone, though its paths or wording may differ.
    is_submission = not methods.keys() <= {method.name for method in offered.methods}
    in_use = {dataset for dataset, _ in kept} & datasets.keys()
    outline = replace(
        before,
        description=before.description if is_submission else offered.description,
        datasets=tuple(
            (datasets | {d.name: d for d in offered.datasets if d.name not in in_use}).values()
        ),
        methods=tuple((methods | _method_records(offered, methods, kept)).values()),
        declarations=_declarations(before, offered),
    )
    return BoardSuite(outline, kept | added)


def partial_replacements(old: BoardSuite, new: BoardSuite) -> Iterator[str]:
    """The methods whose changed code would replace its results on only some datasets."""
    changed = {
        pair[1]: block.fingerprint
        for pair, block in new.blocks.items()
        if pair in old.blocks and old.blocks[pair].fingerprint != block.fingerprint
    }
    left = defaultdict(list)
    for (dataset, method), block in old.blocks.items():
        is_stale = block.fingerprint != changed.get(method, block.fingerprint)
        if is_stale and (dataset, method) not in new.blocks:
            left[method].append(dataset)
    for method, datasets in left.items():
        yield (
            f"The code or libraries of {method!r} have changed, and its old results would remain "
            f"on {', '.join(map(repr, sorted(datasets)))}. Run it on every dataset, or first "
            f"delete {method_path(old.name, method)}."
        )


def _method_records(
    offered: RunRecord, published: dict[str, MethodRecord], kept: dict[Pair, Block]
) -> dict[str, MethodRecord]:
    """A method keeps its record for as long as any of its jobs ran the code that it names."""
    in_use = {(method, block.fingerprint) for (_, method), block in kept.items()}
    held = {m.name: m.fingerprint for m in published.values() if (m.name, m.fingerprint) in in_use}
    return {m.name: m for m in offered.methods if held.get(m.name, m.fingerprint) == m.fingerprint}


def _declarations(before: RunRecord, offered: RunRecord) -> dict[str, list[Any]] | None:
    """Those of both; of two with one name, the offered one."""
    if not before.declarations or not offered.declarations:
        return before.declarations or offered.declarations
    both: dict[str, dict[str, Any]] = defaultdict(dict)
    for declarations in (before.declarations, offered.declarations):
        for kind, entries in declarations.items():
            both[kind] |= {
                str(entry.get("name", sorted(entry.items()))): entry for entry in entries
            }
    return {kind: list(entries.values()) for kind, entries in both.items()}
