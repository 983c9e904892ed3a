"""A model's file: a zip archive of plain data, with pickles only for others' estimators."""

import io
import json
import pickle
import platform
import warnings
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
import pandas as pd

from imbench.data.schema import TableSchema, plain_labels
from imbench.deployment.estimator_data import (
    TrustedUnpickler,
    Untrusted,
    from_data,
    pickle_by_value,
    to_data,
)
from imbench.deployment.recipe import Recipe
from imbench.deployment.training_table import TrainingTable
from imbench.encoding.encoders import encoder_from_record
from imbench.errors import InputError
from imbench.evaluation.blend import Blend, Member
from imbench.evaluation.calibration import Calibration
from imbench.evaluation.decision import Decision
from imbench.evaluation.fitted import Fitted
from imbench.evaluation.spaces import plain
from imbench.outputs import MODEL, replacing
from imbench.registry.source import library_version

FORMAT = 2
RECORD, DATA, ARRAYS, PICKLE = "model.json", "estimators.json", "arrays.bin", "estimators.pickle"
# Unpacked. Beyond the first size, no model packs tighter than the ratio.
SMALL_BYTES, MOST_RATIO, MOST_BYTES = 2**26, 100, 2**33


@dataclass(frozen=True, eq=False)
class Contents:
    """A model's parameters and fits, with some invented rows and the scores that it gave them."""

    params: dict[str, Any]
    fits: tuple[tuple[Fitted, ...], ...]
    rows: pd.DataFrame | None
    scores: np.ndarray | None


def write(contents: Contents, path: Path) -> Path:
    """An earlier model is replaced only once the new one is whole, which is never lost."""
    entries = {RECORD: json.dumps(_record(contents), allow_nan=False).encode()}
    estimators = [fit.estimators for fits in contents.fits for fit in fits]
    try:
        tree, entries[ARRAYS] = to_data(estimators)
        entries[DATA] = json.dumps(tree).encode()
    except (Untrusted, RecursionError, TypeError):
        entries[PICKLE] = pickle_by_value(estimators, contents.params["recipe"].loose_modules)

    def written(target: Path) -> Path:
        with (
            replacing(target, MODEL) as draft,
            ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for name, content in entries.items():
                archive.writestr(name, content)
        return target

    try:
        return written(path.expanduser())
    except (InputError, OSError) as error:
        refusal = f"The model cannot be written to {path}: {str(error).rstrip('.')}."
    for folder in (None, Path.home(), Path.cwd()):
        with suppress(OSError):
            kept = written(Path(mkdtemp(prefix="imbench-", dir=folder), "kept.model"))
            raise InputError(f"{refusal} It is kept in {kept}.")
    raise InputError(refusal)


def read(path: Path, *, trust: bool) -> Contents:
    try:
        entries = _entries(path)
        record = json.loads(entries[RECORD])
        version, changes = record["format"], version_changes(dict(record.get("versions", {})))
    except FileNotFoundError:
        raise InputError(f"No model file {str(path)!r}.") from None
    except (BadZipFile, zlib.error, IsADirectoryError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is not a model file of imbench, or is damaged: {error}."
        ) from None
    if version not in (1, FORMAT):
        raise InputError(
            f"The model {path} has format version {version}, newer than the {FORMAT} that this "
            "imbench reads. Upgrade imbench."
        )
    try:
        if PICKLE in entries:
            unpickler = pickle.Unpickler if trust else TrustedUnpickler
            estimators = unpickler(io.BytesIO(entries[PICKLE])).load()
        else:
            estimators = from_data(json.loads(entries[DATA]), entries[ARRAYS])
    except Untrusted as name:
        remedy = "If you trust whoever made it, give --trust (in Python, trust=True)."
        remedy = remedy if PICKLE in entries else "Install the plugin that it was fitted with."
        raise InputError(
            f"Opening {path} would run {str(name)!r}, which is not on imbench's list of safe "
            f"types. {remedy}"
        ) from None
    except Exception as error:
        raise InputError(
            f"The estimators in {path} cannot be loaded. {type(error).__name__}: {error}. {changes}"
        ) from error
    if changes and not record.get("check"):
        warnings.warn(f"{path}: {changes} Check its predictions, or fit it again.", stacklevel=3)
    try:
        return _contents(record, estimators)
    except InputError:
        raise
    except (KeyError, StopIteration, TypeError, ValueError) as error:
        raise InputError(f"The model {path} is damaged: {error!r} in its {RECORD}.") from error


def _entries(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        used = [
            each for each in archive.infolist() if each.filename in (RECORD, DATA, ARRAYS, PICKLE)
        ]
        size = sum(each.file_size for each in used)
        if size > min(max(SMALL_BYTES, MOST_RATIO * path.stat().st_size), MOST_BYTES):
            raise ValueError(f"it would unpack to {size / 2**20:,.0f} MiB, which is too large")
        return {each.filename: archive.read(each) for each in used}


def _record(contents: Contents) -> dict[str, Any]:
    recipe, rows = contents.params["recipe"], contents.rows
    check = None
    if rows is not None and contents.scores is not None:
        cells = rows.astype(object).where(rows.notna(), None)
        check = {"rows": cells.to_dict("list"), "scores": contents.scores.tolist()}
    return {
        "format": FORMAT,
        "name": recipe.name,
        "labels": plain_labels(recipe.labels),
        "aim": recipe.aim,
        "monotone": recipe.monotone,
        "threshold": plain(contents.params["threshold"]),
        "decision": recipe.blend.decision.to_record(),
        "params": plain(contents.params["params"]),
        "seed": plain(contents.params["random_state"]),
        "performance": recipe.performance,
        "versions": versions_here(recipe),
        "members": [
            {
                "name": member.name,
                "weight": member.weight,
                "calibration": member.calibration and member.calibration.to_record(),
                "has_contributions": member.has_contributions,
                "fits": [[each.to_record() for each in fit.distinct_encoders] for fit in fits],
            }
            for member, fits in zip(recipe.members, contents.fits, strict=True)
        ],
        "schema": recipe.schema.to_record(),
        "training": recipe.training and recipe.training.to_record(),
        "check": check,
    }


def _contents(record: Mapping[str, Any], estimators: list[tuple[Any, ...]]) -> Contents:
    members, fits, labels, remaining = [], [], tuple(record["labels"]), iter(estimators)

    def fitted(records: list[dict[str, Any]]) -> Fitted:
        encoders, own = tuple(map(encoder_from_record, records)), next(remaining)
        return Fitted(encoders * (len(own) // len(encoders)), own, len(labels))

    for member in record["members"]:
        calibration = member["calibration"] and Calibration.from_record(member["calibration"])
        explains = member.get("has_contributions", False)
        members.append(Member(member["name"], None, member["weight"], calibration, explains))
        fits.append(tuple(map(fitted, member.get("fits") or [member["encoders"]])))
    if not members or next(remaining, None):
        raise ValueError("the members do not match the estimators")
    if record["format"] == 1:
        training = (distributions := record.get("distributions")) and TrainingTable(distributions)
    else:
        training = record["training"] and TrainingTable.from_record(record["training"])
    recipe = Recipe(
        record["name"],
        Blend(tuple(members), Decision.from_record(record["decision"])),
        TableSchema.from_record(record["schema"]),
        labels,
        record["aim"],
        record["performance"],
        tuple(name for name in record["versions"] if name != "python"),
        training=training,
        saved_with=record["versions"],
        monotone=record.get("monotone", {}),
    )
    params = {"recipe": recipe, "random_state": record["seed"]}
    params |= {name: record[name] for name in ("params", "threshold")}
    if not (check := record.get("check")):
        return Contents(params, tuple(fits), None, None)
    rows = pd.DataFrame(check["rows"], dtype=object).astype(recipe.schema.dtypes)
    return Contents(params, tuple(fits), rows, np.array(check["scores"]))


def versions_here(recipe: Recipe) -> dict[str, str]:
    return {name: _version(name) for name in ("python", "imbench", *recipe.libraries)}


def _version(name: str) -> str:
    # Only Python's minor version bears on a pickle.
    return (
        ".".join(platform.python_version_tuple()[:2]) if name == "python" else library_version(name)
    )


def version_changes(versions: Mapping[str, str]) -> str:
    changed = [
        f"{name} {saved} (here: {_version(name)})"
        for name, saved in versions.items()
        if saved != _version(name) and name != "imbench"  # Its own formats are its promise.
    ]
    return f"The model was saved with {', '.join(changed)}." if changed else ""
