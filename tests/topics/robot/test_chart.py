import plotly.graph_objects as go
import pytest

from bncore.topics.robot.filter import run
from bncore.topics.robot.smoothing import look_back
from bncore.topics.robot.views.chart import figure
from bncore.topics.robot.views.moment import Moment
from bncore.topics.robot.world import Sense, World


@pytest.mark.parametrize(("rows", "kinds"), [(1, ["bar", "bar", "scatter"]), (2, ["heatmap"])])
def test_plotly_accepts_the_figure(rows, kinds):
    world, actions = World((("red", "green"),) * rows), [Sense("red")]
    moment = Moment(run(world, actions), 1, None, None, look_back(world, actions), None)
    validated = go.Figure(figure(moment).to_dict())
    assert [trace.type for trace in validated.data] == kinds
