"""Limits on questions that are set as homework."""

QUESTION_NUMBERS = 600  # Numbers given in a question that is made from a page
QUESTION_NODES = 40  # Nodes in its graph
