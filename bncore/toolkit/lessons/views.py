"""A step's words as HTML, for the player and for the Teach page's preview."""

from bncore.toolkit.documents import escape
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.lessons import captions
from bncore.toolkit.lessons.lesson import Step, words


def _choice(step: Step, place: int, picked: int | None, revealed: bool) -> str:
    sign, look = "", ""
    if revealed and place == step.right:
        sign, look = "✓ ", " bn-right"
    elif revealed and place == picked and step.right is not None:
        sign, look = "✕ ", " bn-wrong"
    pressed = str(place == picked and not look).lower()
    return (
        f'<button type="button" class="bn-button{look}" data-pick="{place}" '
        f'aria-pressed="{pressed}"{" disabled" * revealed}>'
        f"{sign}{captions.inline(words(step.choices[place]))}</button>"
    )


def step_words(step: Step, *, revealed: bool, picked: int | None = None) -> str:
    """Until it is revealed, neither the right choice nor the explanation is in it."""
    parts = [captions.render(words(step.caption))]
    if step.choices:
        buttons = [_choice(step, place, picked, revealed) for place in range(len(step.choices))]
        label = escape.html(_("Your prediction:"))
        parts.append(f'<div class="bn-choices"><span>{label}</span>{"".join(buttons)}</div>')
    if revealed and words(step.explanation):
        parts.append(captions.render(words(step.explanation)))
    return f'<div class="bn bn-step" aria-live="polite">{"".join(parts)}</div>'
