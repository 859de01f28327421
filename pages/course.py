"""A short course, and the lessons that the host serves."""

from bncore.shell import frame
from bncore.topics.course.screen import page

frame.enter()
page.show()
