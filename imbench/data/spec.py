"""How a suite file describes a dataset and its splits."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator, model_validator


class Section(BaseModel):
    """A table of a suite file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Costs(Section):
    false_negative: float = Field(gt=0)
    false_positive: float = Field(default=1.0, gt=0)


class DatasetSpec(Section):
    """Where a table is, and how to read it.

    A column is given by name, or by position from 0 (negative from the end). Lists of columns
    also take ranges: ``"age:income"``, ``"2:5"`` or, in spreadsheet letters, ``"K:AE"``.

    Attributes
    ----------
    keep
        The only columns to use as features.
    categorical
        Columns to read as categories, whatever they hold.
    missing
        Further spellings of a missing value, such as -999.
    header
        The row of column names, counted from 1, or false for none.
    delimiter, decimal, day_first, encoding
        How the file was written, where it cannot be told from the file.
    """

    source: str
    name: str | None = None
    target: str | int | None = None
    positive: str | bool | int | float | list[str | bool | int | float] | None = None
    drop: list[str | int] = []
    group: str | None = None
    time: str | None = None
    costs: Costs | None = None
    sheet: str | int | None = None
    keep: list[str | int] = []
    categorical: list[str | int] = []
    missing: list[str | int | float] = []
    header: Literal[False] | PositiveInt | None = None
    delimiter: str | None = Field(default=None, min_length=1, max_length=1)
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None
    encoding: str | None = None

    @field_validator("drop", "keep", "categorical", "missing", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return [value] if isinstance(value, str | int | float) else value or []

    @field_validator("target", "positive", mode="before")
    @classmethod
    def _without_numpy(cls, value: Any) -> Any:
        # Labels are often taken straight from an array.
        return value.tolist() if hasattr(value, "tolist") else value

    @field_validator("header", mode="before")
    @classmethod
    def _header_from_text(cls, value: Any) -> Any:
        return (
            False
            if str(value).casefold() in {"false", "none", "0"} and value is not None
            else value
        )

    @field_validator("delimiter", mode="before")
    @classmethod
    def _tab_by_name(cls, value: Any) -> Any:
        return "\t" if value in ("tab", r"\t") else value


class SplitSpec(Section):
    """How rows are divided between training and testing.

    Attributes
    ----------
    group, time
        The column for datasets that name none. `column` is short for whichever `kind` names.
    """

    kind: Literal["kfold", "holdout", "group", "time"] = "kfold"
    folds: int = Field(default=5, ge=2)
    repeats: int = Field(default=1, ge=1)
    test_size: float = Field(default=0.3, gt=0, lt=1)
    column: str | None = None
    group: str | None = None
    time: str | None = None

    @model_validator(mode="after")
    def _column_needs_its_kind(self) -> Self:
        if self.column is not None and self.kind not in ("group", "time"):
            raise ValueError('`column` needs kind = "group" or kind = "time"')
        return self

    def default_column(self, kind: Literal["group", "time"]) -> str | None:
        return getattr(self, kind) or (self.column if self.kind == kind else None)
