"""Ranks, tests and ratings: pure functions of a score table."""
