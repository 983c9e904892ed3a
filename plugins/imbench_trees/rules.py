"""Trees as text, in the names of their columns, categories and classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from imbench_trees.structure import Tree


@dataclass(frozen=True)
class Vocabulary:
    features: list[str]
    levels: dict[int, pd.Index]
    classes: np.ndarray

    def level(self, feature: int, value: float) -> str:
        if feature not in self.levels:
            return _number(value)
        level = self.levels[feature][int(value)]
        return repr(str(level)) if isinstance(level, str) else str(level)


def render_text(tree: Tree, words: Vocabulary) -> str:
    lines = []
    for node, path in _walk(tree, words):
        parts = [*path[-1:], *_outcome(tree, node, words)]
        if parts:
            lines.append("|   " * (len(path) - 1) + ": ".join(parts))
    return "\n".join(lines)


def render_rules(tree: Tree, words: Vocabulary) -> list[str]:
    return [
        f"if {' and '.join(path)} then {outcome}" if path else f"always {outcome}"
        for node, path in _walk(tree, words)
        for outcome in _outcome(tree, node, words)
    ]


def _walk(tree: Tree, words: Vocabulary) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each node with the conditions that lead to it."""
    paths: dict[int, tuple[str, ...]] = {0: ()}
    for node, right in enumerate(tree.children_right.tolist()):
        path = paths.pop(node)
        yield node, path
        if right >= 0:
            left_condition, right_condition = _conditions(tree, node, words)
            paths[node + 1], paths[right] = (*path, left_condition), (*path, right_condition)


def _conditions(tree: Tree, node: int, words: Vocabulary) -> tuple[str, str]:
    feature, threshold = int(tree.feature[node]), tree.threshold[node]
    name = words.features[feature]
    if np.isnan(threshold):
        levels = ", ".join(words.level(feature, value) for value in tree.left_levels(node))
        return f"{name} in {{{levels}}}", f"{name} not in {{{levels}}}"
    if np.isinf(threshold):
        return f"{name} is present", f"{name} is missing"
    left, right = f"{name} <= {_number(threshold)}", f"{name} > {_number(threshold)}"
    if not tree.nodes["missing_seen"][node]:
        return left, right
    if tree.missing_go_to_left[node]:
        return f"({left} or missing)", right
    return left, f"({right} or missing)"


def _outcome(tree: Tree, node: int, words: Vocabulary) -> list[str]:
    """What a leaf predicts, and from what; nothing for other nodes."""
    if tree.children_right[node] >= 0:
        return []
    weights = tree.class_weights[node]
    likelier = weights.argmax()
    own, total = weights[likelier], weights.sum()
    evidence = f"{own:.10g} of {total:.10g}, probability {(own + 1) / (total + len(weights)):.3f}"
    return [f"{words.classes[likelier]} ({evidence})"]


def _number(value: float) -> str:
    # Fifteen digits hide the rounding in a midpoint, and nothing more.
    return f"{value:.15g}"


def paths(tree: Tree, depth: int) -> list[tuple[list[tuple[int, str, Any, bool]], np.ndarray]]:
    """Each node from the root to this depth: the tests that lead to it, and its class weights."""
    found, waiting = [], [(0, list[tuple[int, str, Any, bool]]())]
    for node, tests in waiting:
        found.append((tests, tree.class_weights[node]))
        if (right := int(tree.children_right[node])) < 0 or len(tests) == depth:
            continue
        feature, threshold = int(tree.feature[node]), float(tree.threshold[node])
        is_category, goes_left = np.isnan(threshold), bool(tree.missing_go_to_left[node])
        value = tuple(tree.left_levels(node)) if is_category else threshold
        signs, has_gaps = (
            ("in", "not in") if is_category else ("<=", ">"),
            bool(tree.nodes["missing_seen"][node]),
        )
        waiting.append((node + 1, [*tests, (feature, signs[0], value, has_gaps and goes_left)]))
        waiting.append((right, [*tests, (feature, signs[1], value, has_gaps and not goes_left)]))
    return found
