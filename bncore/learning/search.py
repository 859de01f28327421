"""The search for the graph with the best BIC, and the records of its moves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bncore.learning.cases import Cases
from bncore.learning.climbing import NOISE, climb
from bncore.learning.constraints import Arc, Constraints, Rules
from bncore.learning.family_scores import FamilyScores, members
from bncore.learning.orders import reorder

_RIVALS = 4
_RIVALLED_COLUMNS = 20  # with more, nobody steps through the moves, so no rivals are ranked


@dataclass(frozen=True, slots=True)
class Option:
    kind: str  # "add", "remove" or "reverse"
    arc: Arc
    gain: float


@dataclass(frozen=True, slots=True)
class Move:
    """`kind` is "start", that of an option, or "reorder", which changes several arcs at once."""

    kind: str
    arcs: tuple[Arc, ...]  # of the graph afterwards
    bic: float  # afterwards
    log_likelihood: float  # afterwards
    parameters: int  # afterwards
    options: tuple[Option, ...] = ()  # the one taken, then the next best


def search(
    cases: Cases, constraints: Constraints, seed: int, progress: Callable[[float], None]
) -> Iterator[Move]:
    """Climb from the required arcs, try other orders of the nodes, and climb again.

    The cases have no blanks. The last move holds the result.
    """
    scores = FamilyScores(cases)
    rules = Rules(constraints, scores.names)
    rivals = _RIVALS if len(scores.names) <= _RIVALLED_COLUMNS else 0
    parents = rules.required

    def climbing() -> Iterator[Move]:
        nonlocal parents
        for parents, changes in climb(scores, rules, parents, rivals):  # noqa: B020
            names = scores.names
            options = (Option(c.kind, (names[c.parent], names[c.child]), c.gain) for c in changes)
            yield _move(scores, changes[0].kind, parents, tuple(options))
            progress(0.3 * min(1, sum(map(int.bit_count, parents)) / (1.5 * len(parents))))

    yield _move(scores, "start", parents)
    yield from climbing()
    found = reorder(scores, rules, parents, seed, lambda done: progress(0.3 + 0.7 * done))
    if (move := _move(scores, "reorder", found)).bic > _move(scores, "", parents).bic + 100 * NOISE:
        parents = found
        yield move
        yield from climbing()


def _move(
    scores: FamilyScores, kind: str, parents: Sequence[int], options: tuple[Option, ...] = ()
) -> Move:
    names, families = scores.names, list(enumerate(parents))
    arcs = tuple((names[one], names[node]) for node, bits in families for one in members(bits))
    bic = sum(scores.score(node, bits) for node, bits in families)
    parameters = sum(scores.parameters(node, bits) for node, bits in families)
    return Move(kind, arcs, bic, bic + scores.penalty * parameters, parameters, options)
