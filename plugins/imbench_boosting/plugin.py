"""Registers each boosting library, plain and with each remedy for imbalance."""

from dataclasses import dataclass, replace
from typing import Any

from imbench import DataInfo, Method, hookimpl
from imbench_boosting import spaces

BAGS = 5


@dataclass(frozen=True)
class Defaults:
    remedy: dict[str, Any]

    def __call__(self, data: DataInfo) -> dict[str, Any]:
        return {"categorical": data.categorical, **self.remedy}


def _forms(title: str, space: Any, requires: str, citation: str, shortlist: bool) -> list[Method]:
    name = title.lower()
    plain = Method(
        name,
        f"imbench_boosting.with_{name}:{title}",
        params=Defaults({}),
        space=space,
        encoding="ordinal",
        description=f"{title} with early stopping, native categories and missing values",
        citation=citation,
        requires=[requires],
        multiclass=True,
        family="boosting",
        standing="published",
        validation=True,
        sample_weight=True,
    )
    weighted = replace(
        plain,
        name=f"{name}-weighted",
        params=Defaults({"class_weight": "balanced"}),
        description=f"{title} with the same total weight for every class",
        base=name,
        remedy="class weights",
    )
    focal = replace(
        plain,
        name=f"{name}-focal",
        params=Defaults({"focal_gamma": 2.0}),
        space=spaces.WithFocus(space),
        description=f"{title} with the focal loss, which discounts rows that are already right",
        citation=f"Lin et al. (2017), Focal loss for dense object detection; {citation}",
        multiclass=False,
        base=name,
        remedy="focal loss",
    )
    bagged = replace(
        plain,
        name=f"{name}-bagged",
        params=Defaults({"n_bags": BAGS}),
        description=f"The mean of {BAGS} {title} models, each on a balanced undersample",
        citation=f"Wallace et al. (2011), Class imbalance, redux; {citation}",
        base=name,
        remedy="balanced bagging",
    )
    starts: Any = {1: {}, 3: {"extra_trees": True}} if shortlist else {}
    return [replace(plain, shortlist=shortlist, starts=starts), weighted, focal, bagged]


@hookimpl
def imbench_methods() -> list[Method]:
    return [
        *_forms(
            "LightGBM",
            spaces.lightgbm,
            "lightgbm",
            "Ke et al. (2017), LightGBM: a highly efficient gradient boosting decision tree",
            shortlist=True,
        ),
        *_forms(
            "XGBoost",
            spaces.xgboost,
            "xgboost|xgboost-cpu",
            "Chen and Guestrin (2016), XGBoost: a scalable tree boosting system",
            shortlist=False,
        ),
        *_forms(
            "CatBoost",
            spaces.catboost,
            "catboost",
            "Prokhorenkova et al. (2018), CatBoost: unbiased boosting with categorical features",
            shortlist=False,
        ),
    ]
