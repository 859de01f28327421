"""The parts of the Robot page."""
