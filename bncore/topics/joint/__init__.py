"""Any question about a full joint table, answered by adding up cells."""
