"""The records of inference, as sentences, formulas and tables."""

from bncore.topics.inference.views.worked import solution

__all__ = ["solution"]
