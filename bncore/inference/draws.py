"""The former name of `sample_steps`."""

from bncore.inference.sample_steps import Begin, Check, Draw, Outcome, Resample, Weigh
from bncore.inference.sample_steps import SampleStep as Move

__all__ = ["Begin", "Check", "Draw", "Move", "Outcome", "Resample", "Weigh"]
