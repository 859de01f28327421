"""Limits of the Practice page."""

KEPT_ATTEMPTS = 200  # Answered exercises of each kind that Practice keeps
