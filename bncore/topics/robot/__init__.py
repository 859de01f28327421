"""A robot finds itself on a ring, in a corridor or on a grid, with a histogram filter."""
