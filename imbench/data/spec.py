"""How a suite file describes a dataset and its splits."""

import math
import re
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from imbench.data.columns.cells import cell_text
from imbench.data.columns.names import tidy_name
from imbench.data.listing import is_list_like, listed, plain
from imbench.errors import InputError

Label = str | bool | int | float
Columns = str | int | list[str | int]
# The first equals sign that is not part of a label such as <=50K.
_MERGE = re.compile(r"(?<=[^<>])=")


class Section(BaseModel):
    """A table of a suite file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def of(cls, **options: Any) -> Self:
        """From a user's options."""
        try:
            return cls(**options)
        except ValidationError as error:
            fault = error.errors()[-1]
            where = f"`{fault['loc'][0]}` cannot be {fault['input']!r}. " if fault["loc"] else ""
            raise InputError(f"{where}{fault['msg']}.") from None


class Costs(Section):
    """What errors cost.

    Attributes
    ----------
    false_negative
        For two classes: the cost of a missed positive, as a number or as the name of a column.
    false_positive
        The cost of a false alarm, in the same form.
    matrix
        In place of both, for any number of classes. By true label, it gives the cost of any error
        or the cost by predicted label. An error that is not listed costs 1.
    """

    false_negative: float | str | None = None
    false_positive: float | str = 1.0
    matrix: dict[str, dict[str, NonNegativeFloat] | NonNegativeFloat] | None = None

    @property
    def columns(self) -> dict[str, str]:
        """The costs that differ by row, each with its column."""
        return {role: cost for role, cost in self if isinstance(cost, str)}

    @field_validator("false_negative", "false_positive", mode="before")
    @classmethod
    def _number_or_column(cls, value: Any) -> Any:
        try:
            number = float(value)
        except (TypeError, ValueError):
            return value
        if not 0 < number < math.inf:
            raise ValueError("a cost must be a column's name, or finite and greater than 0")
        return number

    @field_validator("matrix", mode="before")
    @classmethod
    def _labels_as_text(cls, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return value
        return {cell_text(label): cls._labels_as_text(row) for label, row in value.items()}

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        has_pair = self.false_negative is not None
        if has_pair == (self.matrix is not None) or (self.false_positive != 1 and not has_pair):
            raise ValueError("give either `false_negative` (and `false_positive`) or `matrix`")
        return self


class DatasetSpec(Section):
    """Where a table is, and how to read it.

    A column is given by name, or by position from 0 (negative from the end). Lists of columns
    also take ranges: ``"age:income"``, ``"2:5"`` or, in spreadsheet letters, ``"K:AE"``.

    Attributes
    ----------
    source
        A named dataset such as ``offline:german``, or a path from the suite file.
    name
        The dataset's name in the results. By default it is taken from the source.
    target
        The column to predict. Named datasets, and ARFF and KEEL files, know their own.
    positive
        The positive label, or several. By default it is the rarer of two, and more than two
        labels are several classes.
    drop
        The columns to leave out.
    group
        The column whose rows stay together in one fold; of several, rows that agree in all.
    time
        The column that orders the splits, so that a model is tested on later rows; or several,
        coarsest first.
    split
        Without `group` or `time`: ``auto`` measures whether repeated entities, copies of rows or
        time would flatter random folds, and splits accordingly. ``random`` does not.
    costs
        This dataset's own costs, with the keys of ``[costs]``.
    sheet
        A sheet's name, or its position from 0. By default it is the longest visible sheet that
        mentions the target.
    keep
        The only columns to use as features.
    categorical
        Columns to read as categories whatever they hold, such as postcodes.
    numeric
        Columns to read as numbers although they look like codes, such as ``000125``.
    missing
        Further spellings of a missing value, such as -999.
    header
        The row of column names, counted from 1, or ``false`` if there is none.
    delimiter
        The character between cells, or ``"tab"``.
    decimal
        The decimal mark.
    day_first
        Whether ``03/04/2020`` is in April.
    encoding
        The text encoding: any Python codec, such as ``cp1251``.
    merge
        For each new label, the labels to join under it.
    drop_classes
        The labels whose rows are left out.
    weight
        The column of row weights.
    baseline
        The column of the scores in use today, which are ranked beside the methods.
    also_feature
        Columns that are features although they hold costs, weights, baseline scores, groups or
        times, or look like an identifier or like something known only after the outcome.
    sample
        The most rows to use. Each class keeps its share.
    thin
        In place of `sample`: the most rows to use, with rare classes kept whole. The rows of a
        thinned class are weighted, so that every score is that of the whole table.
    description
        What is predicted, for the dataset's page.
    domain
        The field that it comes from, such as ``credit``. Methods are also ranked within each.
    split_off
        Whether the positives are one of many classes, set against the rest to make them rare.
        Methods are also ranked with and without such datasets.
    """

    source: str
    name: str | None = None
    target: str | int | None = None
    positive: Label | list[Label] | None = None
    drop: list[str | int] = []
    group: Columns | None = None
    time: Columns | None = None
    split: Literal["auto", "random"] | None = None
    costs: Costs | None = None
    sheet: str | int | None = None
    keep: list[str | int] = []
    categorical: list[str | int] = []
    numeric: list[str | int] = []
    missing: list[str | int | float] = []
    header: Literal[False] | PositiveInt | None = None
    delimiter: str | None = Field(default=None, min_length=1, max_length=1)
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None
    encoding: str | None = None
    merge: dict[str, list[Label]] = {}
    drop_classes: list[Label] = []
    weight: str | int | None = None
    baseline: str | int | None = None
    also_feature: list[str | int] = []
    sample: PositiveInt | None = None
    thin: PositiveInt | None = None
    description: str = ""
    domain: str = ""
    split_off: bool = False

    @field_validator("target", "weight", "baseline", mode="before")
    @classmethod
    def _column(cls, value: Any) -> Any:
        value = plain(value)
        is_plain = value is None or isinstance(value, str | int | list | dict)
        return value if is_plain else tidy_name(value)

    @field_validator("drop", "keep", "categorical", "numeric", "also_feature", mode="before")
    @classmethod
    def _columns(cls, value: Any) -> Any:
        return [cls._column(one) for one in listed(value)]

    @field_validator("group", "time", mode="before")
    @classmethod
    def _one_or_many_columns(cls, value: Any) -> Any:
        columns = cls._columns(value)
        return columns if len(columns) > 1 else next(iter(columns), None)

    @field_validator("missing", "drop_classes", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return listed(value)

    @field_validator("positive", mode="before")
    @classmethod
    def _one_or_many_labels(cls, value: Any) -> Any:
        return listed(value) if is_list_like(value) else plain(value)

    @field_validator("merge", mode="before")
    @classmethod
    def _merges(cls, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {cell_text(new): listed(olds) for new, olds in value.items()}
        merges: dict[str, list[str]] = {}
        for text in listed(value):
            new, *olds = _MERGE.split(str(text), maxsplit=1)
            if not olds:
                raise ValueError("write each merge as NEW=A,B")
            merges.setdefault(new.strip(), []).extend(old.strip() for old in olds[0].split(","))
        return merges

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

    @model_validator(mode="after")
    def _has_one_kind_of_split(self) -> Self:
        if self.split == "random" and (self.group, self.time) != (None, None):
            raise ValueError("split = 'random' goes with neither `group` nor `time`")
        return self

    @model_validator(mode="after")
    def _has_one_cap(self) -> Self:
        if self.sample and self.thin:
            raise ValueError("give either `sample` or `thin`")
        return self

    def with_keys(self, keys: Mapping[str, Any]) -> Self:
        return self.model_validate(self.model_dump(exclude_unset=True) | dict(keys))


class SplitSpec(Section):
    """How rows are divided between training and testing.

    Attributes
    ----------
    kind
        ``kfold`` and ``holdout`` are stratified, ``group`` keeps a group's rows together, and
        ``time`` tests on later rows. The inner folds follow the same rule.
    folds
        The number of test parts.
    repeats
        How often the folds or the holdout are drawn.
    least_positives
        Draws them more often for a dataset with few positives, until this many have been tested.
        Of several classes, the rarest counts. Splits by time are never repeated.
    test_size
        The share of the rows that a holdout tests on.
    column
        Short for `group` or `time`, whichever `kind` names.
    group
        The column of groups, for datasets that name none.
    time
        The column of times, for datasets that name none.
    """

    kind: Literal["kfold", "holdout", "group", "time"] = "kfold"
    folds: int = Field(default=5, ge=2)
    repeats: int = Field(default=1, ge=1)
    least_positives: PositiveInt | None = None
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
