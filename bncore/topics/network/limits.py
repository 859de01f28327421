"""The Network page's limits."""

STRUCTURE_CHARACTERS = 20_000  # Characters of a structure typed on the Network page
