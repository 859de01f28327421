"""Limits of the page of hidden Markov models."""

TRELLIS_CELLS = 30_000  # States × steps in a trellis
TRELLIS_EXACT_CELLS = 2_000  # States × steps in exact fractions; past this, decimals
TRELLIS_EXACT_DIGITS = 600  # Digits that those fractions could grow to
TRELLIS_SOLUTION_TERMS = 2_000  # States² × steps in a worked solution; past this, tables alone
TRELLIS_SOLUTION_CELLS = 3_000  # States × steps in those tables
TRELLIS_CHECKED_TERMS = 10_000  # States² × steps in an answer whose slips are replayed
TRELLIS_NETWORK_STEPS = 200  # Steps of a model that is opened as a network
FORECAST_STEPS = 200  # Steps of a forecast
TRAINING_ROUNDS = 200  # Rounds of Baum–Welch on the page
TRAINING_STEPS = 400_000  # Rounds × steps in all the sequences
