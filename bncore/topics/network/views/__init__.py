"""What the Network page says about a network."""
