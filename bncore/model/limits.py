"""Limits on rules and typed text."""

RULE_CHARACTERS = 20_000  # Characters in a node's rule
RULE_NESTING = 30  # Brackets and nots inside one another in a rule
RULE_WORK = 200_000_000  # The parts of a rule × the rows of its table
SCENARIOS = 100  # Scenarios kept with a network
FOUND_RULE_PARTS = 60  # Tests in a rule found for a file's table; past this, it stays a table
