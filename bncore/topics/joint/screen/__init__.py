"""The parts of the Joint table page."""
