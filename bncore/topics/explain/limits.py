"""Limits of the Explain page."""

CHARTED_ROWS = 8  # Findings, nodes or table entries in one chart; those that matter most
LISTED_RESULTS = 12  # Results of one node that could be checked; the likeliest
COMPARED_STATES = 12  # States, over all the nodes, on which scenarios are compared
WORKING_ROWS = 60  # Rows of a table in the working
REPORT_CELLS = 20_000  # Table entries in a report; the largest tables are left out first
REPORT_DRAWN_NODES = 150  # Nodes in a report's picture; a larger network has none
