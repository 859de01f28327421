"""Pictures, tables and sentences for a hidden Markov model."""
