"""Registers the scorecard."""
