"""Set homework, answer it, and mark a class."""

from bncore.shell import frame
from bncore.topics.homework.screen import page

frame.enter()
page.show()
