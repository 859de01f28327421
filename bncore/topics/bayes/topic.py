"""What the shell needs to know of this topic."""

from dataclasses import replace

from bncore.errors import N_
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import LEARN, Topic
from bncore.topics.bayes.exercises import KIND
from bncore.topics.bayes.state import BayesScene


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Type priors and likelihoods. Click a hypothesis to ask about it."))]


def _own_work(scene: Scene) -> str | None:
    part = scene[BAYES]
    return ", ".join(part.own.hypotheses[:4]) if part.own and not part.preset else None


BAYES: Topic[BayesScene] = Topic(
    "bayes",
    N_("Bayes' rule"),
    LEARN,
    BayesScene,
    _help,
    "style.css",
    (KIND,),
    view_fields=("asked",),
    linked=lambda part: replace(part, own=None) if part.preset else part,
    own_work=_own_work,
)
