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
    focus: bool = False,
) -> None:
    """`write` must keep the text as it is, or the box changes under the typist's hands.

    With `focus`, the box takes the focus when it appears, which also scrolls it into view.
    """

    def handle(event: components.Event) -> None:
        write(str(event["text"])[:most])

    data = {"text": text, "label": label, "placeholder": placeholder, "rows": rows, "focus": focus}
    components.mount(
        "text.js", key, {**data, "most": most, "invalid": invalid}, handle, typed_in=True
    )
