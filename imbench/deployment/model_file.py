"""A model's file: a zip archive of plain data, with only the estimators pickled."""

import json
import pickle
import platform
import warnings
import zlib
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from tempfile import mkdtemp
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from imbench.data.schema import TableSchema
from imbench.data.schema_record import plain_labels
from imbench.deployment.by_value import pickle_by_value
from imbench.deployment.model import Model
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
RECORD, ESTIMATORS = "model.json", "estimators.pickle"


def save(model: Model, path: Path) -> Path:
    """An earlier model is replaced only once the new one is whole, which is never lost."""
    record = json.dumps(_record(model), indent=1, allow_nan=False)
    pickled = pickle_by_value(
        [fit.estimators for fits in model.fits_ for fit in fits], model.recipe.loose_modules
    )

    def write(target: Path) -> Path:
        with (
            replacing(target, MODEL) as draft,
            ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            archive.writestr(RECORD, record)
            archive.writestr(ESTIMATORS, pickled)
        return target

    try:
        return write(path.expanduser())
    except (InputError, OSError) as error:
        refusal = f"The model cannot be written to {path}: {str(error).rstrip('.')}."
    for folder in (None, Path.home(), Path.cwd()):
        with suppress(OSError):
            kept = write(Path(mkdtemp(prefix="imbench-", dir=folder), "kept.model"))
            raise InputError(f"{refusal} It is kept in {kept}.")
    raise InputError(refusal)


def load(path: str | PathLike[str]) -> Model:
    """Open a model that `save` or ``imbench fit`` wrote.

    Load only files that you trust: the estimators in them are pickles, which can run any code.
    Library versions other than those that the model was saved with raise a warning.

    Examples
    --------
    >>> import imbench
    >>> model = imbench.fit("offline:ecoli3", methods="logistic", trials=1)
    >>> imbench.load(model.save("ecoli.model")).threshold == model.threshold
    True
    """
    try:
        with ZipFile(Path(path).expanduser()) as archive:
            record, pickled = json.loads(archive.read(RECORD)), archive.read(ESTIMATORS)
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
        estimators = pickle.loads(pickled)
    except Exception as error:
        raise InputError(
            f"The estimators in {path} cannot be loaded. {type(error).__name__}: {error}. {changes}"
        ) from error
    if changes:
        warnings.warn(f"{path}: {changes} Check its predictions, or fit it again.", stacklevel=2)
    try:
        return _model(record, estimators)
    except InputError:
        raise
    except (KeyError, StopIteration, TypeError, ValueError) as error:
        raise InputError(f"The model {path} is damaged: {error!r} in its {RECORD}.") from error


def _record(model: Model) -> dict[str, Any]:
    recipe = model.recipe
    return {
        "format": FORMAT,
        "name": recipe.name,
        "labels": plain_labels(recipe.labels),
        "aim": recipe.aim,
        "threshold": plain(model.threshold),
        "decision": recipe.blend.decision.to_record(),
        "params": plain(model.params),
        "seed": plain(model.random_state),
        "performance": recipe.performance,
        "versions": versions_here(recipe),
        "members": [
            {
                "name": member.name,
                "weight": member.weight,
                "calibration": member.calibration and member.calibration.to_record(),
                "fits": [
                    [encoder.to_record() for encoder in fit.distinct_encoders] for fit in fits
                ],
            }
            for member, fits in zip(recipe.members, model.fits_, strict=True)
        ],
        "schema": recipe.schema.to_record(),
        "training": recipe.training and recipe.training.to_record(),
    }


def _model(record: Mapping[str, Any], estimators: list[tuple[Any, ...]]) -> Model:
    members, fits, labels, remaining = [], [], tuple(record["labels"]), iter(estimators)

    def fitted(records: list[dict[str, Any]]) -> Fitted:
        encoders, own = tuple(map(encoder_from_record, records)), next(remaining)
        return Fitted(encoders * (len(own) // len(encoders)), own, len(labels))

    for member in record["members"]:
        calibration = member["calibration"] and Calibration.from_record(member["calibration"])
        members.append(Member(member["name"], None, member["weight"], calibration))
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
    )
    model = Model(recipe, record["params"], record["threshold"], record["seed"])
    model.fits_ = tuple(fits)
    return model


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
        if saved != _version(name)
    ]
    return f"The model was saved with {', '.join(changed)}." if changed else ""
