"""Homework: set from any page, answered from a link, and marked for a whole class."""
