"""The envelope of every result file, and the JSON objects that head its xz streams."""

import json
import lzma
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, StrictInt, ValidationError

from imbench.errors import InputError
from imbench.evaluation.outcome import ScoreKind, Status
from imbench.storage.records import DatasetRecord, MethodRecord

FORMAT = 2
MOST_UNPACKED_BYTES = 512 * 2**20
DECOMPRESSOR_MEMORY = 128 * 2**20
# Shuffled bytes have no alignment, and the byte before says little about the next.
LZMA = {"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 2, "pb": 0}

Layout = Mapping[str, str]


class BadFile(InputError):
    """A result file cannot be used. The message continues a sentence that its path begins."""


class Entry(BaseModel):
    """A JSON object in a leaderboard's file."""

    model_config = ConfigDict(extra="forbid", frozen=True, arbitrary_types_allowed=True)


@dataclass(frozen=True, eq=False)
class Stream:
    """One xz stream of a file, unpacked; `end` is where the next one starts."""

    format: int
    header: dict[str, Any]
    lengths: dict[str, int]
    body: bytes
    end: int

    def arrays(self, layout: Layout) -> dict[str, np.ndarray]:
        arrays, start = {}, 0
        for name, dtype in layout.items():
            width = np.dtype(dtype).itemsize
            planes = np.frombuffer(self.body, np.uint8, width * self.lengths[name], start)
            arrays[name] = planes.reshape(width, -1).T.copy().view(dtype).ravel()
            start += planes.size
        if start != len(self.body):
            raise BadFile("has more bytes than its header describes")
        return arrays


def pack(header: Entry, arrays: Mapping[str, np.ndarray], layout: Layout) -> bytes:
    """One stream. The arrays follow in the order, and with the types, that `layout` gives."""
    lengths = {name: len(arrays[name]) for name in layout}
    line = canonical_json({"format": FORMAT, "lengths": lengths, **header.model_dump()})
    planes = [_shuffled(arrays[name].astype(dtype)) for name, dtype in layout.items()]
    content = b"".join([line, b"\n", *planes])
    if len(content) > MOST_UNPACKED_BYTES:
        raise InputError(
            f"One method's results on one dataset exceed {MOST_UNPACKED_BYTES // 2**20} MiB. "
            "Publish them with --compact."
        )
    # Setting up the usual dictionary would take longer than packing a small stream.
    dictionary = min(max(len(content), 2**12), 2**23)
    return lzma.compress(
        content, check=lzma.CHECK_CRC32, filters=[LZMA | {"dict_size": dictionary}]
    )


def read_stream(file: Path, start: int = 0) -> Stream:
    decompressor, content = lzma.LZMADecompressor(lzma.FORMAT_XZ, DECOMPRESSOR_MEMORY), bytearray()
    with file.open("rb") as source:
        source.seek(start)
        while not decompressor.eof:
            if not (chunk := source.read(2**16)):
                raise BadFile("is cut short")
            content += decompressor.decompress(chunk, MOST_UNPACKED_BYTES + 1 - len(content))
            if len(content) > MOST_UNPACKED_BYTES:
                raise BadFile(f"unpacks to more than {MOST_UNPACKED_BYTES // 2**20} MiB")
        end = source.tell() - len(decompressor.unused_data)
    line, _, body = bytes(content).partition(b"\n")
    version, header = versioned_json(line)
    return Stream(version, header, header.pop("lengths"), body, end)


def require_size(file: Path, size: int) -> None:
    if file.stat().st_size != size:
        raise BadFile("is cut short or has bytes added at its end")


def versioned_json(text: bytes) -> tuple[int, dict[str, Any]]:
    """A JSON object's ``format``, which must be one that this release reads, and the rest of it."""
    content = json.loads(text)
    version = content.pop("format")
    if version > FORMAT:
        raise BadFile(f"has format {version}, and this imbench reads up to {FORMAT}: upgrade it")
    return version, content


@contextmanager
def decoding() -> Iterator[None]:
    """Whatever a stranger's bytes make a decoder raise becomes a `BadFile`."""
    try:
        yield
    except BadFile:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise BadFile(f"is malformed at {place}: {first['msg']}") from error
    except Exception as error:
        raise BadFile(f"is damaged ({type(error).__name__}: {error})") from error


def canonical_json(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def checksum(*parts: bytes) -> str:
    """Short, because there is one per job and split; the manifest holds the full hashes."""
    return sha256(b"".join(parts)).hexdigest()[:16]


def _shuffled(array: np.ndarray) -> bytes:
    """Every first byte, then every second: the predictable bytes end up side by side."""
    return array.view(np.uint8).reshape(-1, array.itemsize).T.tobytes()


class VariantEntry(Entry):
    """`scores` and `labels` are positions among the parts of the job's block."""

    score_kind: ScoreKind
    scores: NonNegativeInt
    labels: NonNegativeInt


class JobEntry(Entry):
    """`shared` is the rest of the provenance, as positions in its file's list of that name."""

    key: str
    status: Status
    error: str
    provenance: dict[str, Any]
    shared: dict[str, NonNegativeInt]
    variants: dict[str, VariantEntry]
    checksum: str


class BlockEntry(Entry):
    """One method's jobs on one dataset, in the order of the splits.

    Attributes
    ----------
    fingerprint
        Of the method's code when these jobs ran.
    terms
        A checksum of the settings, data and splits that they ran under.
    size
        The bytes of the stream that holds their arrays.
    """

    dataset: str
    method: str
    fingerprint: str
    terms: str
    form: Literal["full", "compact"]
    size: NonNegativeInt
    jobs: list[JobEntry]


class BlockHeader(Entry):
    """For each part, the lengths of its arrays."""

    parts: list[dict[str, NonNegativeInt]]


class BlockIndex(Entry):
    """The blocks whose streams follow that of a file's header."""

    blocks: list[BlockEntry]
    shared: list[Any]


class MethodHeader(BlockIndex):
    method: MethodRecord


class SplitEntry(Entry):
    """`shapes` has each array of the `SplitRecord` that is not None."""

    fingerprint: str
    shapes: dict[str, list[int]]
    checksum: str


class DatasetHeader(BlockIndex):
    dataset: DatasetRecord
    splits: list[SplitEntry] = Field(min_length=1)


class SuiteHeader(Entry):
    suite: str
    description: str
    settings: dict[str, Any]
    declarations: dict[str, list[dict[str, Any]]] | None


class RequiredSettings(BaseModel):
    """The settings that reading a leaderboard relies on; the others are only compared and shown."""

    protocol: StrictInt
    metric: str
    seed: StrictInt
    splits: dict[str, Any]
