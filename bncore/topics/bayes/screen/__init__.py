"""The parts of the Bayes' rule page."""
