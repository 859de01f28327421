"""Limits of typed sequences and of particles."""

SEQUENCE_CHARACTERS = 300_000  # Characters in typed observations, particles or random numbers
PARTICLES = 10_000  # Particles in a filter
PARTICLE_STEPS = 300_000  # Particles × steps
PARTICLE_SEED = 999_999  # Their largest seed
TRELLIS_STATES = 30  # States of a hidden Markov model on its page, and its symbols
TRELLIS_MOVES = 40  # Transition tables of a robot's run that is opened there
