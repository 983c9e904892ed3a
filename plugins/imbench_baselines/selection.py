"""imbalanced-learn's undersamplers, choosing rows by their coordinates."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from imblearn import under_sampling
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import NearestNeighbors

from imbench import NotApplicable
from imbench_baselines.coordinates import Rows, category_mask, coordinates
from imbench_baselines.resampling import Resampler, reduced_sizes, warn
from imbench_baselines.synthesis import Drawn, take

HARDNESS_FOLDS = 3


@dataclass(kw_only=True, eq=False, repr=False)
class Selector(Resampler):
    """Keeps the rows that a sampler of the library keeps, in their order."""

    categorical: ArrayLike | None = None

    def _library(self, codes: np.ndarray) -> Any:
        raise NotImplementedError

    def _resample(self, rows: Rows, codes: np.ndarray) -> Drawn:
        return keep_selected(self, self._library(codes), rows, codes)


def keep_selected(sampler: Resampler, library: Any, rows: Rows, codes: np.ndarray) -> Drawn:
    library.fit_resample(coordinates(rows, category_mask(rows, sampler.categorical)), codes)
    lost = ~np.isin(codes, codes[library.sample_indices_])
    if lost.any():
        warn(sampler, "would have removed a whole class, and kept its rows instead")
    kept = np.union1d(library.sample_indices_, np.flatnonzero(lost))
    return take(rows, kept)


def larger_classes(codes: np.ndarray) -> list[int]:
    """The classes to clean: all but the smallest, or all where they are equal, as after SMOTE."""
    sizes = np.bincount(codes)
    return np.flatnonzero(sizes > sizes.min()).tolist() or list(range(len(sizes)))


class TomekLinks(Selector):
    """Drops a row whose nearest neighbour is of another class and has it as nearest too."""

    def _library(self, codes: np.ndarray) -> Any:
        return under_sampling.TomekLinks(sampling_strategy=larger_classes(codes))


@dataclass(kw_only=True, eq=False, repr=False)
class EditedNearestNeighbours(Selector):
    """Drops a row unless all its neighbours share its class; with ``"mode"``, unless most do."""

    n_neighbors: int = 3
    kind_sel: Literal["all", "mode"] = "all"

    def _library(self, codes: np.ndarray) -> Any:
        return under_sampling.EditedNearestNeighbours(
            sampling_strategy=larger_classes(codes),
            n_neighbors=min(self.n_neighbors, len(codes) - 1),
            kind_sel=self.kind_sel,
        )


@dataclass(kw_only=True, eq=False, repr=False)
class NeighbourhoodCleaning(Selector):
    """Drops rows that their neighbours outvote, and the neighbours that outvote a minority row."""

    n_neighbors: int = 3

    def _library(self, codes: np.ndarray) -> Any:
        return _CleaningRule(min(self.n_neighbors, len(codes) - 1))


@dataclass
class _CleaningRule:
    """imbalanced-learn's lets a minority row vote for itself, so that fewer are outvoted."""

    n_neighbors: int

    def fit_resample(self, X: np.ndarray, codes: np.ndarray) -> None:
        near = NearestNeighbors(n_neighbors=self.n_neighbors).fit(X).kneighbors()[1]
        votes = np.eye(codes.max() + 1, dtype=int)[codes[near]].sum(axis=1)
        is_dropped = votes[np.arange(len(codes)), codes] < votes.max(axis=1)
        is_cleaned = np.isin(codes, larger_classes(codes))
        is_dropped[near[is_dropped & ~is_cleaned]] = True
        self.sample_indices_ = np.flatnonzero(~(is_dropped & is_cleaned))


@dataclass(kw_only=True, eq=False, repr=False)
class OneSidedSelection(Selector):
    """Keeps `n_seeds` rows and those that they fail to classify, then drops Tomek links."""

    n_seeds: int = 1
    random_state: Any = None

    def _library(self, codes: np.ndarray) -> Any:
        sizes = np.bincount(codes)
        # The library needs a row beyond the seeds, and a class to hold the others against.
        cleaned = [code for code in larger_classes(codes) if code != sizes.argmin()]
        if sizes[cleaned].min() < 2:
            raise NotApplicable("One-sided selection needs a class of at least two rows.")
        return under_sampling.OneSidedSelection(
            sampling_strategy=cleaned,
            n_seeds_S=min(self.n_seeds, int(sizes[cleaned].min()) - 1),
            random_state=self.random_state,
        )


@dataclass(kw_only=True, eq=False, repr=False)
class NearMiss(Selector):
    """Keeps the rows nearest to the smallest class, by the rule of the given `version`.

    Version 3 lists the nearest rows of each minority row, as many as the `ratio` takes, and keeps
    those of them that are farthest from the minority.
    """

    ratio: float = 1.0
    version: int = 1
    n_neighbors: int = 3

    def _resample(self, rows: Rows, codes: np.ndarray) -> Drawn:
        sizes, counts = reduced_sizes(codes, self.ratio), np.bincount(codes)
        listed = neighbours = min(self.n_neighbors, int(counts.min()))
        most = min((int(counts[code]) for code in sizes), default=listed)
        while True:
            library = under_sampling.NearMiss(
                sampling_strategy=sizes,
                version=self.version,
                n_neighbors=neighbours,
                n_neighbors_ver3=listed,
            )
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "The number of the samples to be selected")
                drawn = keep_selected(self, library, rows, codes)
            kept = np.bincount(codes[library.sample_indices_])
            if listed >= most or all(kept[code] >= size for code, size in sizes.items()):
                return drawn
            listed = min(2 * listed, most)


@dataclass(kw_only=True, eq=False, repr=False)
class InstanceHardness(Selector):
    """Keeps the rows that a cross-validated forest finds easiest; with ties, more than asked."""

    ratio: float = 1.0
    n_estimators: int = 50
    random_state: Any = None

    def _library(self, codes: np.ndarray) -> Any:
        smallest = int(np.bincount(codes).min())
        if smallest < 2:
            raise NotApplicable(
                "Instance hardness needs two rows of each class, to cross-validate."
            )
        return under_sampling.InstanceHardnessThreshold(
            estimator=RandomForestClassifier(self.n_estimators, min_samples_leaf=3),
            sampling_strategy=reduced_sizes(codes, self.ratio),
            cv=min(HARDNESS_FOLDS, smallest),
            random_state=self.random_state,
        )
