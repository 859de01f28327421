"""Sheets, feedback, the gradebook and Moodle XML."""
