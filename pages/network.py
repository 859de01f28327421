"""Draw a network, fill in its tables and click evidence."""

from bncore.shell import frame
from bncore.topics.network.screen import page

frame.enter()
page.show()
