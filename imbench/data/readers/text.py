"""Opening a text file, packed or not, in whichever encoding it was saved."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import chardet

from imbench.data import limits
from imbench.data.readers.packing import open_bytes
from imbench.errors import InputError

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Central European and Baltic code pages are left out: they win on many a Western table.
CODE_PAGES = (*(f"cp{number}" for number in (*range(1251, 1257), 932, 949)), "gb18030")
JUDGED_BYTES = 32 * 2**20
UNKNOWN_FORMAT = (
    "It is in an unknown format. Save it as CSV, TSV, JSON Lines, ARFF, Excel, Parquet, Feather, "
    "Stata, SAS or SPSS."
)


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    @classmethod
    def open(cls, path: Path, encoding: str | None, usual: str | None = None) -> Self:
        """Without an `encoding`, it is Unicode or else the `usual` code page, if there is one."""
        if encoding:
            return cls(path, codec_name(encoding))
        with open_bytes(path) as stream:
            # One byte more tells the library that the last letter may be cut off.
            start = stream.read(JUDGED_BYTES + 1)
        known = ("ascii", *UNICODE, *(() if usual else CODE_PAGES))
        found = chardet.detect(
            start, max_bytes=JUDGED_BYTES, include_encodings=known, no_match_encoding="ascii"
        )["encoding"]
        if found is None:
            raise InputError(UNKNOWN_FORMAT)
        return cls(path, codec_name((usual or "utf-8") if found == "ascii" else found))

    @property
    def code_page(self) -> str | None:
        return None if self.encoding.startswith("utf") else self.encoding

    @property
    def notes(self) -> list[str]:
        note = f"The text is read as {self.encoding}. If letters look wrong, set `encoding`."
        return [note] if self.code_page else []

    def lines(self) -> Iterator[str]:
        with io.TextIOWrapper(open_bytes(self.path), self.encoding) as stream:
            while line := stream.readline(limits.LINE_BYTES + 1):
                if "\0" * 8 in line:
                    raise InputError(UNKNOWN_FORMAT)
                limits.check_line(len(line))
                yield line.lstrip("\ufeff")


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"Unknown `encoding` {encoding!r}; try 'cp1252'.") from None
    return codecs.lookup(encoding).name
