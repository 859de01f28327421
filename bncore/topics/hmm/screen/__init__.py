"""The parts of the page of hidden Markov models."""
