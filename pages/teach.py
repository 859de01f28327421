"""Build a lesson from the scenes of any page."""

from bncore.shell import frame
from bncore.topics.teach.screen import page

frame.enter()
page.show()
