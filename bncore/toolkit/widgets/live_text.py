"""Several lines of text that are reported while they are typed, which `st.text_area` cannot do."""

from collections.abc import Callable

from bncore.toolkit.widgets import components


def live_text(
    key: str,
    label: str,
    text: str,
    write: Callable[[str], object],
    *,
    most: int,
    placeholder: str = "",
    rows: int = 6,
    invalid: bool = False,
) -> None:
    """`write` must keep the text as it is, or the box changes under the typist's hands."""

    def handle(event: components.Event) -> None:
        write(str(event["text"])[:most])

    data = {"text": text, "label": label, "placeholder": placeholder, "rows": rows}
    components.mount("text.js", key, {**data, "most": most, "invalid": invalid}, handle)
