"""When one node says nothing about another: three structures, paths, and Markov blankets."""

from bncore.shell import frame
from bncore.topics.independence.screen import page

frame.enter()
page.show()
