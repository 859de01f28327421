"""When one node says nothing about another: three structures, paths, and Markov blankets."""
