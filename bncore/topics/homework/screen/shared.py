"""What the lecturer's and the student's views share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from bncore import limits
from bncore.toolkit.marking.tasks import Exercise
from bncore.toolkit.widgets import jobs, state
from bncore.topics.homework.assignment import Assignment, Item
from bncore.topics.homework.posing import Poser
from bncore.topics.homework.topic import HOMEWORK


@dataclass
class _Wanted:
    keys: dict[str, Hashable] = field(default_factory=dict)  # by the button that asked


def edit(change: Callable[..., Assignment], *arguments: Any, **fields: Any) -> None:
    """Changes the assignment that is being set."""
    state.update(HOMEWORK, draft=change(state.part(HOMEWORK).draft, *arguments, **fields))


def reopen(**fields: Any) -> None:
    """Shows something else. What was there stays in My work."""
    state.open_part(HOMEWORK, replace(state.part(HOMEWORK), **fields))


def poser() -> Poser:
    return Poser(state.scene())


def exercise(item: Item, identifier: str = "") -> Exercise:
    key = "task", item.key, item.seed_for(identifier), state.visit().language
    return jobs.run(key, lambda: poser()(item, identifier), heavy=False, private=True)


def slow_download(
    labels: tuple[str, str], name: str, subject: Hashable, make: Callable[[], bytes]
) -> None:
    """One button that starts the work, with its progress, and then one that saves the file."""
    wanted, key = state.transient(_Wanted).keys, (labels, subject, state.visit().language)
    if wanted.get(labels[0]) != key:
        st.button(labels[0], on_click=state.action(wanted.__setitem__, labels[0], key))
        return
    content = jobs.run(key, make, private=True, seconds=limits.MARKING_SECONDS)
    download(labels[1], name, lambda: content, type="primary")


def download(label: str, name: str, make: Callable[[], bytes], **options: Any) -> None:
    st.download_button(label, make, name, icon=":material/download:", on_click="ignore", **options)
