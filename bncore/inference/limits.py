"""Limits of the engine's axis for rows, and of explanations."""

ROW_BATCH_BYTES = 32 * 2**20  # The tables of the cases that are worked on together
ROW_PLANNING_SIZE = 150_000  # Nodes and arcs planned while grouping cases by their blanks
EXPLAINED_ANSWERS = 2  # The work of one explanation, in answers that each use the whole budget
ADJUSTMENT_TERMS = 500  # Terms in an adjustment formula
