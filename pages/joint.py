"""Any question about a full joint table, answered by adding up cells."""

from bncore.shell import frame
from bncore.topics.joint.screen import page

frame.enter()
page.show()
