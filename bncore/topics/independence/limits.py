"""Limits of the Independence page."""

SIDE_NODES = 20  # Nodes on each side of a question of independence
