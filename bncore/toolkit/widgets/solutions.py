"""The menu that downloads a worked solution."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from bncore.errors import Error
from bncore.toolkit.documents import i18n
from bncore.toolkit.documents.document import Document
from bncore.toolkit.documents.export import FORMATS, export
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import answers, outputs


@answers.revealing
def solution_menu(make: Callable[[], Document], stem: str) -> None:
    """`make` runs only while the menu is open, and may refuse. `stem` names the files."""
    menu = st.popover(
        _("Solution"),
        icon=":material/download:",
        key=f"solution-{stem}",
        on_change="rerun",
    )
    if not menu.open:
        return
    with menu:
        try:
            document = make()
        except Error as refusal:
            outputs.alert("warning", refusal)
            return
        st.caption(_("Download every step, to hand out or hand in."))
        for form, format_ in FORMATS.items():
            st.download_button(
                _(format_.label),
                partial(_file, document, form, i18n.language.get()),
                f"{stem}.{format_.ending}",
                format_.mime,
                key=f"solution-{stem}-{form}",
                on_click="ignore",
                width="stretch",
            )


def _file(document: Document, form: str, language: str) -> str:
    """Streamlit calls this on the click, in a thread that knows nothing of the visitor."""
    with i18n.speaking(language):
        return export(document, form)
