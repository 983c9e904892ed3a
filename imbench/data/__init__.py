"""Datasets: reading, splitting and encoding."""
