"""Back, next, a jump to the end, play, a slider and the arrow keys, for anything made of steps."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import components, state
from bncore.toolkit.widgets.inputs import bound


@dataclass
class _Player:
    key: str = ""  # of the stepper that is playing
    ends: dict[str, int] = field(default_factory=dict)  # by key: where Last has just led


def stop_playing() -> None:
    state.transient(_Player).key = ""


def step_of(number: int, count: int) -> str:
    return _("Step {number} of {count}").format(number=number, count=count)


def stepper(
    key: str,
    count: int,
    read: Callable[[], int],
    write: Callable[[int], None],
    *,
    first_number: int = 1,
    pause: float = 1.6,
    position: Callable[[int], str] | None = None,
) -> int:
    """Show the controls and return the current step, from 0 to `count` - 1.

    `first_number` is what step 0 is called, and `pause` is the seconds between steps in play.
    `position` names a step where “Step 2 of 5” would not do. Next past the last step reveals a
    hidden answer, since a clicker has no other button for it.
    """
    player, last = state.transient(_Player), count - 1

    def current() -> int:
        return max(0, min(read(), last))

    def go(step: int) -> None:
        stop_playing()
        player.ends.clear()
        write(max(0, min(step, last)))

    def go_to_end() -> None:
        go(last)
        player.ends[key] = last

    def move(by: int) -> None:
        if current() + by > last:
            state.visit().concealed = False
        go(current() + by)

    def play() -> None:
        was_playing = player.key == key
        go(current() if was_playing else (current() + 1) % count)
        player.key = "" if was_playing else key

    def on_event(event: components.Event) -> None:
        if not event.get("quiet"):
            move(event["by"])
        elif player.key == key:
            write(min(current() + 1, last))

    # The click on Last may have left a box, and so brought text that makes more steps.
    if player.ends.pop(key, last) < last:
        with state.one_action():
            go(last)
        st.rerun()
    step = current()
    if player.key == key and step == last:
        stop_playing()
    playing, finished = player.key == key, step == last and not state.visit().concealed
    buttons = [
        ("back", _("Back"), "chevron_left", state.action(move, -1), step == 0),
        ("next", _("Next"), "chevron_right", state.action(move, 1), finished),
        ("jump", _("Last"), "last_page", state.action(go_to_end), last == 0),
        ("play", _("Play"), "play_arrow", state.action(play), last == 0),
    ]
    if step == last > 0:  # the same button, so that it keeps the focus
        buttons[2] = ("jump", _("First"), "first_page", state.action(go, 0), False)
    if playing:
        buttons[-1] = ("play", _("Pause"), "pause", state.action(play), False)
    with st.container(horizontal=True, vertical_alignment="center", key=f"stepper-{key}"):
        for name, label, icon, callback, disabled in buttons:
            st.button(
                label,
                key=f"once-{key}-{name}" if name == "jump" else f"{key}-{name}",
                icon=f":material/{icon}:",
                type="primary" if name == "next" else "secondary",
                on_click=callback,
                disabled=disabled,
            )
        if last:
            slider = bound(
                st.slider, f"{key}-{count}", step + first_number, lambda n: go(n - first_number)
            )
            slider(_("Step"), first_number, last + first_number, label_visibility="collapsed")
        st.text(position(step) if position else step_of(step + first_number, last + first_number))
        data = {"playing": playing, "pause": pause * 1000, "step": step}
        components.mount("stepper.js", f"unseen-{key}", data, on_event)
    return step
