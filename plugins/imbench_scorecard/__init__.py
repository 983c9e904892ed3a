"""The credit scorecard: logistic regression on a few binned columns."""
