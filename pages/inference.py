"""Inference: ask a question of the open network, and step through its answer."""

from bncore.shell import frame
from bncore.topics.inference.screen import page

frame.enter()
page.show()
