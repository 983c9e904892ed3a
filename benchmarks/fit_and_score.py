"""``fit_and_score.py LEARNER [SECONDS]``. It imports nothing that another environment may lack."""

import json
import resource
import sys
import time
import warnings
from typing import Any

import pandas as pd


def on_bins(encoder: Any, X: pd.DataFrame, y: pd.Series) -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    return lambda: make_pipeline(encoder, LogisticRegression(max_iter=1000)).fit(X, y)


def our_bins(X: pd.DataFrame, y: pd.Series) -> Any:
    from imbench import WOEEncoder

    return on_bins(WOEEncoder(), X, y)


def optbinning(X: pd.DataFrame, y: pd.Series) -> Any:
    from optbinning import BinningProcess

    categories = list(X.select_dtypes("category"))
    own_bin = {name: {"metric_missing": "empirical"} for name in X}
    process = BinningProcess(
        list(X), categorical_variables=categories, binning_transform_params=own_bin
    )
    return on_bins(process, X, y)


def lightgbm(X: pd.DataFrame, y: pd.Series) -> Any:
    from lightgbm import LGBMClassifier

    return lambda: LGBMClassifier(n_jobs=1, random_state=0, verbose=-1).fit(X, y)


def auto_classifier(X: pd.DataFrame, y: pd.Series, seconds: float) -> Any:
    from imbench import AutoClassifier

    options: dict[str, Any] = {"metric": "average_precision", "random_state": 0, "verbose": False}
    return lambda: AutoClassifier(seconds, jobs=1, **options).fit(X, y)


def autogluon(X: pd.DataFrame, y: pd.Series, seconds: float) -> Any:
    from autogluon.tabular import TabularPredictor

    return lambda: TabularPredictor("y", eval_metric="average_precision", verbosity=0).fit(
        X.assign(y=y),
        time_limit=seconds,
        presets="best",
        dynamic_stacking=False,
        num_stack_levels=0,
        num_cpus=1,
        ag_args_ensemble={"fold_fitting_strategy": "sequential_local"},
    )


def main(learner: str, *seconds: str) -> None:
    warnings.simplefilter("ignore")
    train, test = pd.read_parquet("train.parquet"), pd.read_parquet("test.parquet")
    fit = globals()[learner](train.drop(columns="y"), train["y"], *map(float, seconds))
    started = time.perf_counter()
    model = fit()
    taken = time.perf_counter() - started
    score = pd.DataFrame(model.predict_proba(test)).iloc[:, 1].tolist()
    print(json.dumps([taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, score]))


if __name__ == "__main__":
    main(*sys.argv[1:])
