"""What the commands `learn`, `predict` and `simulate` do. Each gives its notes."""

from pathlib import Path

from bncore import formats
from bncore.decisions.solution import in_force
from bncore.errors import Message
from bncore.formats import disk
from bncore.formats.files import write_bytes
from bncore.learning import default_reading, simulation
from bncore.learning.cases import reading
from bncore.learning.layout import Layout
from bncore.learning.structure import Recipe
from bncore.model.network import Network
from bncore.topics.data import files


def learn(
    data: Path,
    out: Path,
    recipe: Recipe,
    layout: Layout,
    continuous: bool | tuple[str, ...] = False,
) -> list[Message]:
    write_bytes(Network(), out.name)  # so that a bad name is refused before the work
    nodes = [recipe.target] if recipe.target else []
    sheet = reading.read(data, layout, network=recipe.network, nodes=nodes)
    wishes = default_reading.Wishes(continuous=continuous)
    network, notes = default_reading.learn(sheet, recipe, wishes, data.name)
    return notes + formats.write_path(network, out)


def predict(
    network: Network, data: Path, target: str | None, out: Path, layout: Layout
) -> list[Message]:
    files.check_file_name(out.name)
    sheet = reading.to_predict(data, layout, network)
    node, found, notes = default_reading.predict(network, sheet, target)
    disk.write(out, files.as_file(files.scored_rows(sheet, node, found), out.name))
    return notes


def simulate(network: Network, out: Path, rows: int, seed: int, blanks: float) -> None:
    files.check_file_name(out.name)
    sheet = simulation.simulate(in_force(network, {}), rows, seed, blanks)
    disk.write(out, files.as_file(files.case_rows(sheet, marked=True), out.name))
