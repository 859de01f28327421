"""Marking an answer, finding the slip behind a wrong one, and making exercises."""
