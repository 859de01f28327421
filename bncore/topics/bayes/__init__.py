"""Bayes' rule: as a formula, as people, and as the prior varies."""
