"""Bayes' rule: as a formula, as people, and as the prior varies."""

from bncore.shell import frame
from bncore.topics.bayes.screen import page

frame.enter()
page.show()
