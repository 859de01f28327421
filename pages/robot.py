"""A robot finds itself by sensing and moving."""

from bncore.shell import frame
from bncore.topics.robot.screen import page

frame.enter()
page.show()
