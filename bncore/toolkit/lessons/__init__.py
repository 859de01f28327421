"""Lessons: their format, captions and handout, and where a viewer stands in one."""
