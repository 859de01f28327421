"""A hidden Markov model with any numbers: its trellis, its forecast and its training."""
