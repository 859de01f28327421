"""Draw a network, fill in its tables and click evidence."""
