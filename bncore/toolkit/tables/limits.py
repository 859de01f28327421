"""Limits on typing in tables."""

DRAFT_ROWS = 1_000  # Unfinished rows in all the tables of one network
PASTED_CELLS = 100_000  # Cells of a block pasted into a table
PASTED_CHARACTERS = 1_000_000  # Characters of that block
