"""Datasets: reading a table, judging it, and splitting its rows."""
