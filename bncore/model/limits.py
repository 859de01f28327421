"""Limits on rules, scenarios and what a notebook shows."""

RULE_CHARACTERS = 20_000  # Characters in a node's rule
RULE_NESTING = 30  # Brackets and nots inside one another in a rule
RULE_WORK = 200_000_000  # The parts of a rule × the rows of its table
SCENARIOS = 100  # Scenarios kept with a network
FOUND_RULE_PARTS = 60  # Tests in a rule found for a file's table; past this, it stays a table
NOTEBOOK_SIZE = 600  # Nodes and arcs in a network that draws itself in Jupyter
NOTEBOOK_ROWS = 64  # Rows of a factor that Jupyter shows
