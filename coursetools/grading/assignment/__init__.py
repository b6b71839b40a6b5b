"""Parses a master, and builds the notebooks that are derived from it."""
