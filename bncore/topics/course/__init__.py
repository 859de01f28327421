"""The built-in course, and the lessons that a host serves."""
