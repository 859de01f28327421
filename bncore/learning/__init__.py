"""Learning from cases: reading them, counting, EM, structure search and evaluation."""

STRUCTURES = ("search", "tree", "naive-bayes", "tan")
