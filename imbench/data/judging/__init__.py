"""Judging a table that has been read: what would falsify a result on it."""
