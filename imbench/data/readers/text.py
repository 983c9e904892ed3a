"""Opening a text file, packed or not, in whichever encoding it was saved."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import chardet

from imbench.data import limits
from imbench.errors import InputError

UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# A few accents cannot tell one 8-bit code page from another, so the others must be named.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
BLOCK_BYTES = 2**17


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    lines: int

    @classmethod
    def scan(cls, path: Path, encoding: str | None = None) -> Self:
        """Check the file against the limits, holding only a block of it at a time."""
        limits.check_size(path.stat().st_size)
        size = lines = line_length = 0
        sample = b""
        with open_bytes(path) as stream:
            while block := stream.read(BLOCK_BYTES):
                # Plain ASCII says nothing about the encoding.
                if not sample or (sample.isascii() and not block.isascii()):
                    sample = block
                breaks = block.count(b"\n") or block.count(b"\r")
                size, lines = size + len(block), lines + breaks
                line_length = 0 if breaks else line_length + len(block)
                _check_limits(size, lines, line_length)
        encoding = encoding or chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
        if encoding is None:
            raise InputError("It is not a text file. If it is, name its `encoding`.")
        return cls(path, encoding, lines)

    def open(self) -> IO[str]:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"Unknown `encoding` {self.encoding!r}; try 'cp1252'.") from None
        return io.TextIOWrapper(open_bytes(self.path), self.encoding)


def open_bytes(path: Path) -> Any:
    return UNPACKERS.get(path.suffix.lower(), open)(path, "rb")


def _check_limits(size: int, lines: int, line_length: int) -> None:
    limits.check_size(size)
    limits.check_shape(lines - 1, 0)
    if line_length > limits.LINE_BYTES:
        raise InputError(f"A line is longer than the limit of {limits.LINE_BYTES // 2**20} MiB.")
