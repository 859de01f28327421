"""Ask a question of the open network, and step through its answer."""
