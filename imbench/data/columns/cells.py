"""Single cells as text: what is missing, and which spellings mean the same."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# "None" is absent on purpose: it is an ordinary category, as in "collateral: None".
MISSING = (
    *("", "?", "NA", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "<NA>"),
    *("NaN", "nan", "NAN", "NaT", "NULL", "null", "<null>", r"\N"),
)
TRUE = ("true", "1", "yes", "y", "t")
FALSE = ("false", "0", "no", "n", "f")
Value = TypeVar("Value")
_PADDING = " \t\r\n\0\xa0\u2009\u200b\u202f\u3000\ufeff"
_OTHER_WIDTH = re.compile("[\uff01-\uffee]+")
# What a word processor or a phone makes of a typed apostrophe or hyphen.
_TYPOGRAPHY = str.maketrans("’‘‐‑–", "''---")
_WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]00?")


def cell_text(value: Any) -> str:
    """One cell as a CSV file would hold it; whole numbers have no decimals."""
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, Decimal) and value.is_finite() and abs(value) >= 2**53:
        return f"{value:f}".partition(".")[0]  # As a float, a long code would lose digits.
    if isinstance(value, float | np.floating | Decimal):
        return "" if value != value else repr(float(value)).removesuffix(".0")
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def as_text(
    column: pd.Series, missing: Iterable[str] = (), names: Collection[str] = ()
) -> pa.Array:
    """A column's cells as trimmed text, null where missing.

    The usual spellings of a missing value, such as ``NA``, are values where they are in `names`.
    """
    return tidied(cell_strings(column), missing, names)


def tidied(cells: pa.Array, missing: Iterable[str] = (), names: Collection[str] = ()) -> pa.Array:
    """`as_text` for cells that are strings already."""
    text = pc.utf8_trim(cells, _PADDING)
    usual = {*MISSING}.difference(names) | {""}
    return blank_out(text, pc.is_in(text, pa.array([*usual, *missing], text.type)))


def is_declared(column: pd.Series) -> bool:
    """Whether the file or the frame says that the column holds categories."""
    return isinstance(column.dtype, pd.CategoricalDtype) or _is_arrow_dictionary(column)


def own_text(column: pd.Series, missing: Iterable[str] = ()) -> pa.Array:
    """Like `as_text`, but a declared category keeps its name, whatever that is."""
    return as_text(column, missing, MISSING if is_declared(column) else ())


def is_nested(column: pd.Series) -> bool:
    """Whether the cells hold arrays or records, as Arrow's lists and structs do."""
    if isinstance(column.dtype, pd.ArrowDtype):
        return pa.types.is_nested(column.dtype.pyarrow_dtype)
    return column.dtype == object and any(
        isinstance(cell, np.ndarray | dict) for cell in column.dropna().head(100)
    )


def blank_out(text: pa.Array, where: pa.Array) -> pa.Array:
    return pc.if_else(where, None, text) if pc.any(where).as_py() else text


def spelling_key(text: str) -> str:
    """What ``Yes``, ``YES`` and ``Ｙｅｓ``, or ``1`` and ``1.0``, have in common."""
    if not text.isascii():
        text = _OTHER_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return exact_key(text.translate(_TYPOGRAPHY)).casefold()


def exact_key(text: str) -> str:
    """Like `spelling_key`, but case matters."""
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else " ".join(unicodedata.normalize("NFC", text).split())


def verbatim_key(text: str) -> str:
    return text


def lookup(
    text: str, by_key: Mapping[str, Value], key: Callable[[str], str] = spelling_key
) -> Value | None:
    """The value under the text's key. Among booleans, ``1``, ``yes`` and ``True`` are the same."""
    if (own := key(text)) in by_key:
        return by_key[own]
    if len(by_key) > 2:
        return None
    folded, word = {spelling_key(name): by_key[name] for name in by_key}, spelling_key(text)
    if not any({*folded} <= {*pair} for pair in zip(TRUE, FALSE, strict=True)):
        return None
    alike = TRUE if word in TRUE else FALSE if word in FALSE else ()
    return next((folded[other] for other in alike if other in folded), None)


def matching(text: pa.Array, pattern: str) -> int:
    """How many cells contain a match."""
    return pc.match_substring_regex(text, pattern).true_count


def distinct(text: pa.Array) -> tuple[list[str], np.ndarray]:
    """The different values in order of appearance, and each row's index in them (-1: missing)."""
    encoded = text.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.fill_null(-1).to_numpy()


def convert_distinct(text: pa.Array, convert: Callable[[str], float]) -> np.ndarray:
    """Each cell's number, worked out once for each different value; NaN where missing."""
    values, codes = distinct(text)
    return np.array([*map(convert, values), np.nan], dtype=float)[codes]


def unread(text: pa.Array, values: pa.Array) -> pa.Array:
    """Where there is text but no value was made of it."""
    return pc.and_(text.is_valid(), values.is_null())


def first_example(text: pa.Array, where: Any) -> str:
    """The first cell that a mask selects, for a message."""
    return repr(text.filter(where)[0].as_py()[:60])


def _is_arrow_dictionary(column: pd.Series) -> bool:
    dtype = column.dtype
    return isinstance(dtype, pd.ArrowDtype) and pa.types.is_dictionary(dtype.pyarrow_dtype)


def cell_strings(column: pd.Series) -> pa.Array:
    """A column's cells as text, exactly as they are."""
    dtype = column.dtype
    if isinstance(dtype, pd.StringDtype) or dtype == pd.ArrowDtype(pa.string()):
        text = pa.array(column).cast(pa.large_string())
        return text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    is_object = pd.api.types.is_object_dtype(dtype)
    # Among cells of several types, 1, 1.0 and True would count as one value.
    is_mixed = is_object and pd.api.types.infer_dtype(column) not in (
        "string",
        "floating",
        "integer",
    )
    if is_mixed or (not is_object and is_nested(column)):
        return pa.array(map(cell_text, column), pa.large_string(), size=len(column))
    codes, values = pd.factorize(column.astype(object) if _is_arrow_dictionary(column) else column)
    text = pa.array(map(cell_text, values), pa.large_string()).take(pa.array(codes, mask=codes < 0))
    return text.fill_null("") if is_object else text
