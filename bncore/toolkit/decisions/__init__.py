"""What the pages show of a decision network. Each page calls it in a line or two."""
