"""Limits on decision networks."""

DECISIONS = 100  # Decisions in one network
TREE_COMBINATIONS = 2_000  # Combinations of the states in a decision tree, the impossible included
TREE_LEAVES = 48  # Leaves of a decision tree that is drawn
RANGE_SOLUTIONS = 300  # Times that a network is solved to find one end of a range
