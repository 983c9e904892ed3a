"""Registers the rivals that have a library of their own."""
