"""Networks, additive models and pretrained models that lead on tables."""
