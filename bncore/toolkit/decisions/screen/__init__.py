"""The parts of the Network, Inference and Explain pages that are about decisions."""
