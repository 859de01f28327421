"""A joint table with its cells marked, and the sums that answer a question."""
