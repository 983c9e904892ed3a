"""Registers each boosting library, plain and with each remedy for imbalance."""

from dataclasses import dataclass, replace
from typing import Any

from imbench import DataInfo, Method, hookimpl
from imbench_boosting import spaces
from imbench_boosting.starts import STARTS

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
        monotone="monotone",
        contributions=True,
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
        contributions=False,
    )
    return [
        replace(plain, shortlist=shortlist, starts=STARTS.get(name, {})),
        weighted,
        focal,
        bagged,
    ]


@hookimpl
def imbench_methods() -> list[Method]:
    citation = "Ke et al. (2017), LightGBM: a highly efficient gradient boosting decision tree"
    lightgbm = _forms("LightGBM", spaces.lightgbm, "lightgbm", citation, shortlist=True)
    return [
        *lightgbm,
        replace(
            lightgbm[0],
            name="lightgbm-features",
            estimator="imbench_boosting.with_features:LightGBMWithFeatures",
            space=spaces.lightgbm_features,
            description="LightGBM with ratios, differences, products and target statistics",
            standing="own",
            shortlist=False,
            starts=STARTS["lightgbm-features"],
            contributions=False,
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
