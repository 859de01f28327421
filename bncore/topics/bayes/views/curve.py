"""The posterior as the prior varies."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from bncore.toolkit.documents import colours, escape, numbers
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.numbers import shown
from bncore.topics.bayes.rule import Puzzle, Update, combined, curve

_RARE = 0.02  # a prior below this would hide in the corner of a linear axis
_POINTS = 201


def figure(puzzle: Puzzle, updates: Sequence[Update], asked: int) -> go.Figure:
    step, name = combined(updates), escape.plotly(puzzle.hypotheses[asked])
    prior, posterior = float(step.priors[asked]), step.posteriors[asked]
    rare = 0 < prior < _RARE
    spread = np.logspace(math.log10(prior) - 1, 0, _POINTS) if rare else np.linspace(0, 1, _POINTS)
    priors = sorted([*spread.tolist(), prior])
    hover = "%{x:.3~g} → %{y:.4~g}<extra></extra>"
    lines = [(_("Nothing observed"), priors, {"color": "#808694", "dash": "dot"})]
    if len(updates) > 1:
        first = curve(updates[0], asked, priors)
        lines.append((_("First observation"), first, {"color": colours.BELIEF, "dash": "dash"}))
    lines.append((_("Posterior"), curve(step, asked, priors), {"color": colours.ASKED}))
    traces = [
        go.Scatter(x=priors, y=values, name=label, mode="lines", line=line, hovertemplate=hover)
        for label, values, line in lines
    ]
    now = go.Scatter(
        x=[prior],
        y=[float(posterior)],
        mode="markers",
        marker={"size": 11, "color": colours.ASKED},
        showlegend=False,
        hoverinfo="skip",
        cliponaxis=False,
    )
    # On a ground of its own, because any of the lines may pass behind it.
    value = {
        "x": math.log10(prior) if rare else prior,
        "y": float(posterior),
        "text": numbers.probability(shown(posterior, False)),
        "showarrow": False,
        "xanchor": "right" if prior > 0.9 else "center",
        "yshift": 19 if posterior < 0.7 else -19,
        "bgcolor": colours.ASKED,
        "font": {"color": "white", "size": 13, "weight": 700},
    }
    title = _("Prior of {name} (log scale)") if rare else _("Prior of {name}")
    layout = {
        "height": 195,
        "annotations": [value],
        "margin": {"l": 0, "r": 10, "t": 0, "b": 0},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "xaxis": {
            "title": {"text": title.format(name=name)},
            "type": "log" if rare else "linear",
            "tickformat": "~g",
            "dtick": 1 if rare and prior > 1e-8 else None,
            "fixedrange": True,
        },
        "yaxis": {"title": {"text": _("Posterior")}, "range": [-0.04, 1.04], "fixedrange": True},
    }
    return go.Figure([*traces, now], layout)
