"""Practice: endless exercises, marked at once."""

from bncore.shell import frame
from bncore.topics.practice.screen import page

frame.enter()
page.show()
