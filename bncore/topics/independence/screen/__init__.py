"""The parts of the Independence page."""
