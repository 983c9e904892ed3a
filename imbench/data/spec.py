"""How a suite file describes a dataset and its splits."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Section(BaseModel):
    """A table of a suite file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Costs(Section):
    false_negative: float = Field(gt=0)
    false_positive: float = Field(default=1.0, gt=0)


class DatasetSpec(Section):
    source: str
    name: str | None = None
    target: str | int | None = None
    positive: str | bool | int | float | list[str | bool | int | float] | None = None
    drop: list[str | int] = []
    group: str | None = None
    time: str | None = None
    costs: Costs | None = None
    sheet: str | int | None = None


class SplitSpec(Section):
    kind: Literal["kfold", "holdout", "group", "time"] = "kfold"
    folds: int = Field(default=5, ge=2)
    repeats: int = Field(default=1, ge=1)
    test_size: float = Field(default=0.3, gt=0, lt=1)
