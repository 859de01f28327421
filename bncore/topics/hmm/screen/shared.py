"""What the views share: the passes, the stepper, and the way to a network."""

from collections.abc import Callable

from bncore.toolkit.documents.i18n import _
from bncore.toolkit.runtime import jobs
from bncore.toolkit.runtime.costs import is_heavy
from bncore.toolkit.widgets import outputs, state
from bncore.toolkit.widgets.stepper import stepper, stop_playing
from bncore.toolkit.workspace.scene import opened
from bncore.topics.hmm.passes import FROM_THE_END, PASSES, Passes, fits_fractions, work_out
from bncore.topics.hmm.position import Position, step_count
from bncore.topics.hmm.state import HmmScene
from bncore.topics.hmm.topic import HMM
from bncore.topics.hmm.unroll import unroll

# Sending many Decimals back from a worker takes longer than working them out with few states.


def _worked_out(part: HmmScene, *, exact: bool) -> Passes:
    model, seen = part.work.model, part.seen
    terms = len(model.states) ** 2 * len(seen)
    heavy = is_heavy(numbers=terms) if exact else is_heavy(array_cells=terms)
    return jobs.run(work_out, model, seen, exact, heavy=heavy)


def passes() -> Passes:
    """With a note of whatever could not be done as asked."""
    part = state.part(HMM)
    model, seen = part.work.model, part.seen
    exact = state.scene().exact and fits_fractions(model, len(seen))
    if state.scene().exact and not exact:
        outputs.alert("info", _("This run is too large for exact fractions, so it shows decimals."))
    found = _worked_out(part, exact=exact)
    if found.obstacle:
        outputs.alert("warning", found.obstacle)
    return found


def steps(count: int, usual: int, *, first_number: int = 1, position: Callable[[int], str]) -> int:
    """`usual` is the step on screen until another is chosen."""

    def read() -> int:
        step = state.part(HMM).step
        return usual if step is None else step

    def write(step: int) -> None:
        # Not by number, so that a trellis that is at its end stays there as observations are added.
        state.update(HMM, step=None if step == usual else step, cell=None)

    return stepper("hmm", count, read, write, first_number=first_number, position=position)


def open_as_network() -> None:
    """It asks about the step on screen."""
    part = state.part(HMM)
    found = _worked_out(part, exact=False)
    time, smoothing = len(found) - 1, False
    if part.view in PASSES and not (found.obstacle and part.view in FROM_THE_END):
        kind = part.view
        last = step_count(kind, found) - 1
        step = last if part.step is None else max(0, min(part.step, last))
        time, smoothing = (
            Position(found, kind, part.scaled, step, part.cell).cell[0],
            kind != "forward",
        )
    stop_playing()
    network, query, evidence = unroll(found.model, found.codes, time, smoothing=smoothing)
    state.change(opened(state.scene(), network, query, evidence), looking=True)
    state.go_to("network")
