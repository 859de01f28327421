"""The verdict of d-separation, each path with its reasons, and a Markov blanket."""

from collections.abc import Collection, Sequence

from bncore.errors import some
from bncore.inference.independence import Blanket, Junction, Path, Paths
from bncore.model.network import Network, Node
from bncore.toolkit.documents.document import Block, Inline, Mark, Pick, Sentence, Table, fill, join
from bncore.toolkit.documents.i18n import _

_WHOLE_NODES = 40  # a larger network is drawn only where the question is
_PART_NODES = 80
_WRITTEN_NODES = 40  # of one path
_REASONS = 3


def verdict(x: str, y: str, observed: Collection[str], separated: bool) -> Sentence:
    if separated and observed:
        text = _("Independent: given {z}, no path between {x} and {y} is open.")
    elif separated:
        text = _("Independent: with nothing observed, no path between {x} and {y} is open.")
    elif observed:
        text = _("May be dependent: given {z}, a path between {x} and {y} is open.")
    else:
        text = _("May be dependent: with nothing observed, a path between {x} and {y} is open.")
    z = Mark(", ".join(some(observed)), "observed")
    return Sentence(Mark(fill(text, x=Mark(x, "asked"), y=Mark(y, "asked"), z=z), "strong"))


def reason(junction: Junction) -> str:
    match junction.kind, junction.open:
        case "chain", True:
            text = _("{name} is a link in a chain, and is not observed.")
        case "chain", False:
            text = _("{name} is a link in a chain, and is observed.")
        case "cause", True:
            text = _("{name} is a common cause, and is not observed.")
        case "cause", False:
            text = _("{name} is a common cause, and is observed.")
        case _, False:
            text = _("{name} is a common effect, and neither it nor a descendant is observed.")
        case _ if junction.witness == junction.name:
            text = _("{name} is a common effect, and is observed.")
        case _:
            text = _("{name} is a common effect, and its descendant {witness} is observed.")
    return text.format(name=junction.name, witness=junction.witness)


def _reasons(path: Path) -> str:
    deciding = [junction for junction in path.junctions if junction.open == path.open]
    if not deciding:
        return _("An arc joins the two, and nothing can block that.")
    # That a common effect is open is the surprise, so it comes first.
    deciding.sort(key=lambda junction: path.open and junction.kind != "effect")
    return " ".join(some(map(reason, deciding), _REASONS))


def _route(path: Path) -> Inline:
    blockers = {junction.name for junction in path.junctions if not junction.open}
    hops: list[Inline] = [
        (" → " if forward else " ← ", Mark(("✕ ", name), "wrong") if name in blockers else name)
        for forward, name in zip(path.forward, path.names[1:], strict=True)
    ]
    if len(hops) > _WRITTEN_NODES:
        hops[_WRITTEN_NODES // 2 : -_WRITTEN_NODES // 2] = [" … "]
    return (path.names[0], *hops)


def listing(paths: Paths, drawn: int) -> list[Block]:
    if not paths.listed:
        return [Sentence(_("No path joins the two nodes."))]
    rows = []
    for place, path in enumerate(paths.listed):
        status = _("✓ open") if path.open else _("✕ blocked")
        route = Pick(
            (_route(path), "\n", Mark(_reasons(path), "muted")), str(place), place == drawn
        )
        picked = place == drawn and len(paths.listed) > 1
        rows.append(
            [Mark(status, "right" if path.open else "wrong"), Mark(route) if picked else route]
        )
    title = _("Every path. Click one to draw it.")
    if not paths.complete:
        title = _(
            "{count} paths: the shortest open one, if there is one, and the shortest of the rest. "
            "There may be more, and the verdict covers them all."
        ).format(count=len(paths.listed))
    return [Table(["", title], rows)]


def path_marks(
    path: Path | None, ends: Sequence[str], observed: Collection[str]
) -> tuple[dict[str, tuple[str, ...]], dict[tuple[str, str], str]]:
    """For the picture: the marks of nodes, and of arcs."""
    marks: dict[str, tuple[str, ...]] = dict.fromkeys(ends, ("asked",))
    marks |= dict.fromkeys(observed, ("observed",))
    if path is None:
        return marks, {}
    for junction in path.junctions:
        if not junction.open:
            marks[junction.name] = (*marks.get(junction.name, ()), "blocked")
    return marks, dict.fromkeys(path.arcs, "active" if path.open else "blocked")


def excerpt(network: Network, names: Sequence[str]) -> Network:
    """What to draw: a small network whole, or else the graph of the first of these nodes."""
    if len(network) <= _WHOLE_NODES:
        return network
    kept = set(list(dict.fromkeys(names))[:_PART_NODES])
    return Network(
        Node(node.name, ["·"], [parent for parent in node.parents if parent in kept], [1])
        for node in network
        if node.name in kept
    )


def excerpt_note(drawn: Network, network: Network) -> Sentence:
    text = _("The picture shows {part} of the {whole:,} nodes.")
    return Sentence(Mark(text.format(part=len(drawn), whole=len(network)), "muted"))


def blanket_captions(blanket: Blanket) -> dict[str, str]:
    return (
        dict.fromkeys(blanket.parents, _("parent"))
        | dict.fromkeys(blanket.children, _("child"))
        | dict.fromkeys(blanket.coparents, _("co-parent"))
    )


def blanket_answer(name: str, blanket: Blanket, nodes: int) -> list[Block]:
    if not blanket.names:
        text = _("{name} has no arcs, so it is independent of every other node.")
    elif len(blanket.names) == nodes - 1:
        text = _("The Markov blanket of {name} holds every other node.")
    else:
        text = _("Given its Markov blanket, {name} is independent of every other node.")
    groups = [
        (_("Parents"), blanket.parents),
        (_("Children"), blanket.children),
        (_("The children's other parents"), blanket.coparents),
    ]
    rows = [[title, join(", ", some(names, 200)) or _("none")] for title, names in groups]
    sentence = Sentence(fill(text, name=Mark(name, "asked")))
    return [sentence, Table(["", _("Markov blanket")], rows, 1)]
