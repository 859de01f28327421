"""Hidden Markov models: the trellis, the forecast, training and particles."""

from bncore.shell import frame
from bncore.topics.hmm.screen import page

frame.enter()
page.show()
