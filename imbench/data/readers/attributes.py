"""ARFF and KEEL files, which declare their columns in ``@attribute`` lines."""

import re
from collections.abc import Iterator
from itertools import count, islice, takewhile
from pathlib import Path

import arff
import pandas as pd

from imbench.data import limits
from imbench.data.readers.delimited import CELLS_PER_BATCH, read_body
from imbench.data.readers.raw import RawTable
from imbench.data.readers.text import TextFile
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

_NAME = r"""('[^']*'|"[^"]*"|[^\s{]+)"""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+{_NAME}\s*(.*)")
_ROLE = re.compile(r"(?i)@(input|output)s?\s+(.*)")


def read_arff(path: Path, spec: DatasetSpec) -> RawTable:
    with TextFile.scan(path, spec.encoding).open() as stream:
        line_numbers = count(1)
        lines = (_digestible(line) for line, _ in zip(stream, line_numbers, strict=False))
        try:
            content = arff.load(lines, return_type=arff.DENSE_GEN)
            names = [name for name, _ in content["attributes"]]
            frame = _collect(content["data"], names)
        except arff.ArffException as error:
            # The library's own wording loses the line of a data row, and fails on a percent sign.
            fault = error.message.replace("%d", str(next(line_numbers) - 1))
            raise InputError(f"It is not valid ARFF. {fault[:300]}") from None
    nominal = [name for name, kind in content["attributes"] if isinstance(kind, list)]
    return RawTable(Table(frame.astype(dict.fromkeys(nominal, "category")), target=names[-1]))


def read_keel(path: Path, spec: DatasetSpec) -> RawTable:
    """KEEL's dialect of ARFF, with ranges and ``@inputs``, which ARFF libraries refuse."""
    file = TextFile.scan(path, spec.encoding)
    with file.open() as stream:
        lines = (line.strip() for line in stream)
        header = list(takewhile(lambda line: line.lower() != "@data", lines))
    attributes = [match for match in map(_ATTRIBUTE.match, header) if match]
    if not attributes:
        raise InputError("It declares no @attribute.")
    limits.check_shape(0, len(attributes))
    names = [match[1].strip("'\"") for match in attributes]
    frame, notes = read_body(file, ",", len(header) + 1, len(names))
    for place, match in enumerate(attributes):
        if match[2].startswith("{"):
            frame[str(place)] = frame[str(place)].astype("category")
    roles = {
        match[1].lower(): [name.strip(" \t'\"") for name in match[2].split(",")]
        for match in map(_ROLE.match, header)
        if match
    }
    target = roles.get("output", names)[-1]
    inputs = set(roles.get("input", names))
    unused = (
        [name for name in names if name not in {*inputs, target}] if inputs <= set(names) else []
    )
    frame.columns = pd.Index(names)
    table = Table(frame, target=target if target in names else names[-1], drop=unused)
    return RawTable(table, delimiter=",", notes=tuple(notes))


def _digestible(line: str) -> str:
    """The line, changed where the library would refuse or misread what Weka accepts."""
    line = line.strip()
    if attribute := _ATTRIBUTE.match(line):
        # The library has no dates, and cuts the decimals off an "integer".
        kind = re.sub(r"(?i)^date\b.*", "string", attribute[2])
        kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "real", kind)
        return f"@attribute {attribute[1]} {kind}"
    return line.replace("\t", " ") if line.startswith("@") else line


def _collect(rows: Iterator[list[object]], names: list[str]) -> pd.DataFrame:
    frames, total = [], 0
    while batch := list(islice(rows, CELLS_PER_BATCH // len(names) + 1)):
        total += len(batch)
        limits.check_shape(total, len(names))
        frames.append(pd.DataFrame(batch, columns=names))
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=names)
