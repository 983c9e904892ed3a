"""One job: tune, refit, choose a threshold; and the metrics that score it."""
