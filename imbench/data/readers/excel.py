"""Excel and OpenDocument workbooks."""

import re
import zipfile
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from imbench.data import limits
from imbench.data.columns.cells import cell_text, spelling_key
from imbench.data.columns.names import letters_to_number
from imbench.data.readers.layout import HEAD_ROWS, Layout, data_rows, find_layout
from imbench.data.readers.packing import unpacked
from imbench.data.readers.raw import RawTable
from imbench.data.readers.text import UNKNOWN_FORMAT
from imbench.data.spec import DatasetSpec
from imbench.errors import InputError, unknown
from imbench.registry.records import Table

_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[vif]')
# The library holds every cell of a sheet's rectangle, the empty ones too.
_BYTES_PER_CELL = 32


def read_excel(path: Path, spec: DatasetSpec) -> RawTable:
    try:
        with unpacked(path) as plain, plain.open("rb") as stream:
            _check_limits(plain)
            book = CalamineWorkbook.from_filelike(stream)
        name, notes = _choose_sheet(book, spec)
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except CalamineError as error:
        if ".xl" not in path.name.lower() and ".ods" not in path.name.lower():
            raise InputError(UNKNOWN_FORMAT) from None  # Other files start as workbooks do.
        raise InputError(f"It cannot be opened as a workbook: {error}") from None
    layout = _layout(rows, spec)
    notes += layout.notes
    frame = _data(rows[layout.first_data_row :], len(rows[0]), layout, notes)
    return RawTable(Table(frame), notes=tuple(notes))


def _data(rows: list[list[Any]], width: int, layout: Layout, notes: list[str]) -> pd.DataFrame:
    grid = pd.DataFrame(rows, columns=range(width), dtype=object)
    text = {str(place): pa.array(map(cell_text, grid[place]), pa.string()) for place in grid}
    numbered = pa.table({**text, "row": range(len(grid))})
    names = layout.used_names(width, [numbered.columns])
    parts = data_rows([numbered], layout.names and names, len(names), notes)
    kept = [row for part in parts for row in part["row"].to_pylist()]
    grid = grid.iloc[kept, : len(names)].reset_index(drop=True)
    return layout.labelled(grid.mask(grid == "").apply(_with_long_times).infer_objects(), names)


def _with_long_times(column: pd.Series) -> pd.Series:
    """Under the format ``h:mm``, 30 hours come as a date in the calendar's first year."""
    cells = column.dropna()
    kinds = set(map(type, cells))
    if not kinds & {date, datetime} or kinds - {date, datetime, time, timedelta}:
        return column
    years = {cell.year for cell in cells if isinstance(cell, date)}
    if years - {1899, 1900} and not (years == {1904} and time in kinds):
        return column

    def length(cell: date | time | timedelta) -> timedelta:
        if not isinstance(cell, date):
            return pd.Timedelta(str(cell)) if isinstance(cell, time) else cell
        # Excel takes 1900 for a leap year.
        start = "1904-01-01" if cell.year == 1904 else f"1899-12-{30 if cell.month > 2 else 31}"
        return pd.Timestamp(cell) - pd.Timestamp(start)

    return cells.map(length).reindex(column.index)


def _layout(rows: list[list[Any]], spec: DatasetSpec) -> Layout:
    head = rows[: max(HEAD_ROWS, spec.header or 0)]
    return find_layout([[cell_text(cell).strip() for cell in row] for row in head], spec)


def _choose_sheet(book: CalamineWorkbook, spec: DatasetSpec) -> tuple[str, list[str]]:
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not names:
        raise InputError("The workbook has no worksheet.")
    if spec.sheet is not None:
        return _named_sheet(names, spec.sheet), []
    if len(names) == 1:
        return names[0], []
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    best = max(
        [name for name in names if name in shown] or names,
        key=lambda name: _promise(book, name, spec),
    )
    others = ", ".join(repr(name) for name in names if name != best)
    return best, [f"The sheet {best!r} is read; `sheet` chooses another: {others}."]


def _named_sheet(names: list[str], sheet: str | int) -> str:
    if isinstance(sheet, str):
        for name in names:
            if spelling_key(name) == spelling_key(sheet):
                return name
    if re.fullmatch(r"-?\d+", str(sheet)) and -len(names) <= int(sheet) < len(names):
        return names[int(sheet)]
    raise unknown("sheet", str(sheet), names)


def _promise(book: CalamineWorkbook, name: str, spec: DatasetSpec) -> tuple[bool, int]:
    """Ranks sheets: those that mention the target first, then the longer."""
    sheet = book.get_sheet_by_name(name)
    cells = {spelling_key(cell_text(cell)) for row in sheet.to_python(nrows=50) for cell in row}
    return isinstance(spec.target, str) and spelling_key(spec.target) in cells, sheet.height


def _check_limits(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        limits.check_size(path.stat().st_size)
        return
    with zipfile.ZipFile(path) as archive:
        limits.check_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            with archive.open(name) as member:
                corner = _DIMENSION.search(member.read(4096))
            # The stated size is no proof, since it counts cells that are only formatted.
            if corner and _bytes_up_to(*corner.groups()) > limits.UNPACKED_BYTES:
                with archive.open(name) as member:
                    _check_filled_area(member)


def _check_filled_area(sheet: IO[bytes]) -> None:
    last_column = b"A"
    while block := sheet.read(2**20):
        if cells := _FILLED_CELL.findall(block):
            letters = {last_column, *(column for column, _ in cells)}
            last_column = max(letters, key=lambda column: (len(column), column))
            limits.check_size(_bytes_up_to(last_column, cells[-1][1]))


def _bytes_up_to(column: bytes, row: bytes) -> int:
    return letters_to_number(column.decode()) * int(row) * _BYTES_PER_CELL
