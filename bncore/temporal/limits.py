"""Limits of hidden Markov models in the library."""

HMM_CELLS = 5_000_000  # States × steps in one sequence of a hidden Markov model
HMM_STEPS = 1_000_000  # Steps in that sequence
HMM_ROUNDS = 100_000  # Rounds of Baum–Welch
