"""Limits on typing in tables."""

DRAFT_ROWS = 5_000  # Unfinished rows in all the tables of one network
