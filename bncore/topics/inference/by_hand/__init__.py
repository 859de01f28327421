"""Sampling by hand, from the random numbers or the samples that an exercise sheet gives."""
