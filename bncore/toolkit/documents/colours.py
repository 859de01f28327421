"""Colours for figures that cannot read the style sheet. Each shows on light and on dark."""

ASKED = "#9a5cf0"
OBSERVED = "#d97706"
INTERVENED = "#d6338f"
BELIEF = "#3b7ff0"
ACTIVE = "#0d9488"
FAINT = "rgba(128, 134, 148, 0.35)"
