"""The Data page: from a table of cases to a checked network."""
