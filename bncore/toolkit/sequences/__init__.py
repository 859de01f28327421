"""What the pages about a state over time share: typed sequences, and particles."""
