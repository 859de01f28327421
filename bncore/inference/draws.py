"""The former name of `sample_steps`."""

from bncore.inference.sample_steps import Begin, Check, Draw, Move, Outcome, Resample, Weigh

__all__ = ["Begin", "Check", "Draw", "Move", "Outcome", "Resample", "Weigh"]
