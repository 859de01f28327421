"""The built-in models. Links name them, so their numbers must never change."""

from dataclasses import dataclass

from bncore.errors import N_
from bncore.toolkit.documents.i18n import _
from bncore.topics.hmm import observations
from bncore.topics.hmm.model import Model, Names, Rows
from bncore.topics.hmm.work import Work


@dataclass(frozen=True)
class Preset:
    title: str
    story: str
    states: Names
    symbols: Names
    start: tuple[float, ...]
    transition: Rows
    emission: Rows
    seen: str  # each digit is a symbol, counted from 1


PRESETS = {
    "umbrella": Preset(
        N_("The umbrella"),
        N_(
            "A guard below ground sees only whether the director brings an umbrella. Is it "
            "raining? (Russell and Norvig)"
        ),
        (N_("rain"), N_("dry")),
        (N_("umbrella"), N_("no umbrella")),
        (0.5, 0.5),
        ((0.7, 0.3), (0.3, 0.7)),
        ((0.9, 0.1), (0.2, 0.8)),
        "11211",
    ),
    "boxes": Preset(
        N_("Boxes and balls"),
        N_(
            "Each ball comes from one of three boxes, and the next box depends on this one. You "
            "see only the colours. (Li Hang)"
        ),
        ("1", "2", "3"),
        (N_("red"), N_("white")),
        (0.2, 0.4, 0.4),
        ((0.5, 0.2, 0.3), (0.3, 0.5, 0.2), (0.2, 0.3, 0.5)),
        ((0.5, 0.5), (0.4, 0.6), (0.7, 0.3)),
        "121",
    ),
    "casino": Preset(
        N_("A dishonest casino"),
        N_(
            "Now and then a casino swaps its fair die for one that favours 6. When? (After Durbin "
            "and others)"
        ),
        (N_("fair"), N_("loaded")),
        tuple("123456"),
        (0.5, 0.5),
        ((0.95, 0.05), (0.1, 0.9)),
        ((1 / 6,) * 6, (0.1, 0.1, 0.1, 0.1, 0.1, 0.5)),
        "425131465232665626663664163524",
    ),
    "weather": Preset(
        N_("A Markov chain"),
        N_("Nothing is observed, and today is sunny. What will the weather be in the long run?"),
        (N_("sunny"), N_("cloudy"), N_("rain")),
        (N_("umbrella"), N_("no umbrella")),
        (1.0, 0.0, 0.0),
        ((0.7, 0.2, 0.1), (0.3, 0.4, 0.3), (0.2, 0.4, 0.4)),
        ((0.1, 0.9), (0.4, 0.6), (0.9, 0.1)),
        "",
    ),
}


def work(name: str) -> Work:
    """In the reader's language."""
    preset = PRESETS[name]
    states, symbols = tuple(map(_, preset.states)), tuple(map(_, preset.symbols))
    model = Model(states, symbols, (preset.start,), preset.transition, preset.emission)
    return Work(model, observations.write((int(digit) - 1 for digit in preset.seen), symbols))
