"""The commands for tables of cases."""

import argparse

from bncore.cli.networks import read_network, tell
from bncore.learning import STRUCTURES


def learn(arguments: argparse.Namespace) -> None:
    from bncore.learning.counting import Prior  # pandas is slow to import
    from bncore.learning.structure import Recipe
    from bncore.topics.data import commands

    given = read_network(arguments.network, None) if arguments.network else None
    structure, prior = arguments.structure or STRUCTURES[0], Prior(arguments.pseudocount)
    recipe = Recipe(structure, arguments.target, prior, network=given, seed=arguments.seed)
    data, out = arguments.data, arguments.out
    tell(commands.learn(data, out, recipe, arguments.weights, arguments.encoding))


def predict(arguments: argparse.Namespace) -> None:
    from bncore.topics.data import commands

    network, data = read_network(arguments.network, None), arguments.data
    tell(commands.predict(network, data, arguments.target, arguments.out, arguments.encoding))


def simulate(arguments: argparse.Namespace) -> None:
    from bncore.topics.data import commands

    network = read_network(arguments.network, None)
    commands.simulate(network, arguments.out, arguments.rows, arguments.seed, arguments.blanks)
