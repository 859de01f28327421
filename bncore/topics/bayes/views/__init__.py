"""Bayes' rule as a table, a formula, a crowd and a curve."""
