"""Endless exercises of every topic's kinds, marked at once."""
