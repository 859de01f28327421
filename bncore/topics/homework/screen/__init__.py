"""The parts of the Homework page."""
