"""The records that Python and the kernels share."""

import numpy as np

HELLINGER, CCP = 0, 1
LEAF = -2

# A tree is an array of nodes in depth-first order, so a left child follows its parent.
# A categorical split has a NaN threshold and sends left the sorted values in
# levels[first_level:end_level]. Positions count from the start of the node's own tree.
NODE = np.dtype(
    [
        ("threshold", "f8"),
        ("feature", "i4"),
        ("right", "i4"),
        # Two bytes each leave no padding, whose stray contents would end up in pickles.
        ("missing_left", "u2"),
        ("missing_seen", "u2"),
        ("first_level", "i4"),
        ("end_level", "i4"),
        ("depth", "i4"),
        ("rows", "i8"),
        ("positives", "f8"),
        ("negatives", "f8"),
    ],
    align=True,
)

SETTINGS = np.dtype(
    [
        ("criterion", "i8"),
        ("max_depth", "i8"),
        ("min_samples_split", "i8"),
        ("min_samples_leaf", "i8"),
        ("max_features", "i8"),
        ("draws", "i8"),  # the size of a bootstrap sample; 0 for no bootstrap
    ],
    align=True,
)

# The search for one node's split: what it needs to know, then the best split so far.
SEARCH = np.dtype(
    [
        ("criterion", "i8"),
        ("min_samples_leaf", "i8"),
        ("rows", "i8"),
        ("positives", "f8"),
        ("negatives", "f8"),
        ("per_positive", "f8"),
        ("per_negative", "f8"),
        ("score", "f8"),
        ("hellinger", "f8"),
        ("feature", "i8"),
        ("left_rows", "i8"),
        ("left_positives", "f8"),
        ("left_negatives", "f8"),
        ("key_below", "i8"),
        ("key_above", "i8"),
        ("missing_seen", "?"),
        ("missing_left", "?"),
        ("n_levels", "i8"),
        ("follow_positives", "?"),
    ],
    align=True,
)
