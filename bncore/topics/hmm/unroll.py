"""A model and its observations as a Bayesian network."""

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.model.network import Network
from bncore.temporal import unrolling
from bncore.toolkit.documents.i18n import _
from bncore.topics.hmm.model import Model
from bncore.topics.hmm.observations import Codes
from bncore.topics.hmm.passes import float_tables, steps_of


def unroll(
    model: Model, codes: Codes, time: int, *, smoothing: bool
) -> tuple[Network, tuple[str], dict[str, str]]:
    """The network, the state at `time` as its query, and the evidence.

    Later observations are evidence only in `smoothing`. `codes` has an entry for each time.
    """
    if len(codes) > limits.TRELLIS_NETWORK_STEPS:
        raise TooLarge(
            N_("At most {limit} steps can be opened as a network. Shorten the observations."),
            limit=limits.TRELLIS_NETWORK_STEPS,
        )
    hmm, steps = model.hmm, range(model.first, model.first + len(codes))
    hidden = [_("State {number}").format(number=step) for step in steps]
    seen = [_("Observation {number}").format(number=step) for step in steps]
    watched = any(code is not None for code in codes)
    slices = [
        unrolling.Slice(hidden[t], step.transition, [seen[t]] * (watched and steps[t] > 0))
        for t, step in enumerate(steps_of(model, float_tables(model), codes))
    ]
    nodes = unrolling.unroll(hmm.states, hmm.symbols, hmm.start, hmm.emission, slices)
    used = enumerate(codes if smoothing else codes[: time + 1])
    evidence = {seen[t]: model.symbols[code] for t, code in used if code is not None}
    return Network(nodes, _("Hidden Markov model")), (hidden[time],), evidence
