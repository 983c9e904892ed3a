"""LIBSVM (SVMlight) files, whose rows are a label and ``index:value`` pairs."""

import io
import re
from itertools import islice

import pandas as pd

from imbench.data import limits
from imbench.data.readers.layout import HEAD_ROWS
from imbench.data.readers.raw import RawTable
from imbench.data.readers.text import TextFile
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError
from imbench.registry.records import Table

LABEL = "label"

_PAIR = re.compile(r"(0|[1-9]\d*):(?!0\d)([-+.\deE]+|nan|NaN)")
_ROW = re.compile(rf"[-+]?\d[\d.,eE+-]*(\s+qid:\d+)?(\s+{_PAIR.pattern})*")
_CLOCK = re.compile(r"(1?\d|2[0-3]):[0-5]\d")


def looks_like_libsvm(file: TextFile, spec: DatasetSpec) -> bool:
    stripped = (line.partition("#")[0].strip() for line in islice(file.lines(), HEAD_ROWS))
    lines = [line for line in stripped if line]
    if 2 * sum(map(_numbers_its_values, lines)) > len(lines):
        return True
    rows = [line.split()[1:] for line in lines if _ROW.fullmatch(line)]
    if not any(rows) or 2 * len(rows) <= len(lines):
        return False
    if len(set(map(len, rows))) > 1:
        return True
    if len(rows) < len(lines):  # A header, or times such as 9:05, in a table of even width.
        return False
    if not all(_CLOCK.fullmatch(pair) for row in rows for pair in row):
        return True
    if spec.delimiter:
        return False
    raise InputError(
        f"Rows such as {lines[0][:40]!r} may hold LIBSVM pairs or clock times. End the file's "
        "name in .libsvm for the former, or give its `delimiter` for the latter."
    )


def _numbers_its_values(line: str) -> bool:
    """Whether pairs numbered 1, 2, ... follow the label, however that and the gaps are written."""
    pairs = [_PAIR.fullmatch(field) for field in re.split(r"[\s,;]+", line)[1:]]
    indices: list[str] = [pair[1] if pair else "" for pair in pairs]
    counts = ([str(first + step) for step in range(len(pairs))] for first in (0, 1))
    return len(pairs) > 1 and indices in counts


def read_libsvm(file: TextFile, spec: DatasetSpec) -> RawTable:
    from sklearn.datasets import load_svmlight_file

    content = io.BytesIO()
    content.writelines(line.encode() for line in file.lines())
    content.seek(0)
    try:
        values, labels = load_svmlight_file(content, zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(f"It cannot be read as LIBSVM rows: {error}") from None
    first = 0 if (values.indices == 0).any() else 1
    limits.check_shape(len(labels), values.shape[1] - first + 1)
    names = [f"f{index}" for index in range(first, values.shape[1])]
    frame = pd.DataFrame(values[:, first:].toarray(), columns=names, copy=False)
    frame.insert(0, LABEL, labels)
    note = f"It is read as LIBSVM rows: the column {LABEL!r}, and 'f1' and so on for the indices."
    return RawTable(Table(frame, target=LABEL), notes=(note,))
