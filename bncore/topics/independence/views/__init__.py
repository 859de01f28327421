"""Independence in words and tables: what the graph promises, and what the numbers show."""
