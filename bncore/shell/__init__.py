"""The list of topics, and the frame round their pages."""
