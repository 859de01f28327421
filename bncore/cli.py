"""The `bncore` command."""

import argparse
import contextlib
import io
import json
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from bncore import examples, formats
from bncore.decisions.problem import intervene_in_order
from bncore.decisions.solution import in_force
from bncore.errors import N_, Error, Message
from bncore.inference.query import METHODS, SAMPLING_METHODS, query
from bncore.inference.question import ask
from bncore.inference.sampling import DEFAULT_SAMPLES, trap_warning
from bncore.learning import STRUCTURES
from bncore.model import edits
from bncore.model.network import Network
from bncore.shell.topics import BLANK
from bncore.toolkit.documents import i18n, numbers
from bncore.toolkit.documents.export import FORMATS, export
from bncore.toolkit.marking import sheets
from bncore.toolkit.marking.exercises import LEVELS
from bncore.topics.homework import commands as homework
from bncore.topics.inference.views import solution


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See “{self.prog} --help”.\n")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the console may lack a name's characters
            stream.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except Error as error:
        print(f"bncore: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bncore", description="Discrete Bayesian networks.", allow_abbrev=False)
    commands = parser.add_subparsers(required=True, dest="command")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    serve = command("serve", "Start the app.")
    serve.add_argument("file", metavar="FILE", nargs="?", help="the network to start with")
    serve.add_argument("--port", metavar="N", type=int, help="default: the first free from 8501")
    serve.set_defaults(run=_serve)

    asking = command("query", "Print a node's posterior.")
    asking.add_argument("network", metavar="FILE_OR_EXAMPLE", help=", ".join(examples.NAMES))
    asking.add_argument("target", metavar="TARGET", help="the node to ask about")
    asking.add_argument(
        "--given", metavar="NAME=STATE", action="append", default=[], help="one observation"
    )
    asking.add_argument(
        "--do", metavar="NAME=STATE", action="append", default=[], help="one intervention"
    )
    asking.add_argument("--method", choices=METHODS, default=METHODS[0])
    output = asking.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="one object, state to probability")
    output.add_argument("--steps", choices=FORMATS, help="the worked solution, in this format")
    asking.add_argument("--exact", action="store_true", help="fractions in place of decimals")
    asking.add_argument("--samples", metavar="N", type=int, help=f"default: {DEFAULT_SAMPLES}")
    asking.add_argument("--seed", metavar="N", type=int, help="of the samples; default: 0")
    asking.set_defaults(run=_query)

    convert = command("convert", "Save a network in another format.")
    convert.add_argument("source", metavar="IN", help="a network in any format, or an example")
    convert.add_argument("result", metavar="OUT", help=".json, .bif, .xml, .net or .xdsl [.gz]")
    convert.add_argument(
        "--chance-part", action="store_true", help="drop utilities, and make decisions uniform"
    )
    convert.set_defaults(run=_convert)

    kinds = sorted(BLANK.exercises)
    setting = command("exercises", "Write a sheet of exercises and its key.")
    setting.add_argument("kind", metavar="KIND", choices=kinds, help=", ".join(kinds))
    setting.add_argument("--seed", metavar="N", type=int, default=1, help="default: 1")
    setting.add_argument("--count", metavar="K", type=int, default=10, help="default: 10 variants")
    setting.add_argument("--out", metavar="DIR", type=Path, required=True, help="for the two files")
    setting.add_argument("--level", type=int, choices=LEVELS, default=1, help="default: 1")
    setting.add_argument("--format", choices=FORMATS, default="html", help="default: html")
    setting.set_defaults(run=_exercises)

    marking = command("mark", "Mark hand-ins: a gradebook, feedback and a summary.")
    marking.add_argument("assignment", metavar="ASSIGNMENT", type=Path, help="its file")
    marking.add_argument(
        "hand_ins", metavar="HAND_INS", type=Path, nargs="+", help="files, ZIPs or folders"
    )
    marking.add_argument("--out", metavar="DIR", type=Path, required=True, help="for the results")
    marking.set_defaults(run=_mark)

    learning = command("learn", "Learn a network from a table of cases.")
    learning.add_argument("data", metavar="DATA", type=Path, help="CSV, TSV or XLSX")
    learning.add_argument("out", metavar="OUT", type=Path, help="the network; .json keeps bins")
    graph = learning.add_mutually_exclusive_group()
    graph.add_argument("--structure", choices=STRUCTURES, help="default: search")
    graph.add_argument("--network", metavar="FILE", help="keep this graph, and learn its tables")
    learning.add_argument("--target", metavar="COLUMN", help="the class of naive-bayes or tan")
    learning.add_argument("--pseudocount", metavar="N", type=float, default=1, help="default: 1")
    learning.add_argument("--weights", metavar="COLUMN", help="a column of counts")
    learning.set_defaults(run=_learn)

    scoring = command("predict", "Write the cases with the posteriors of one node.")
    scoring.add_argument("network", metavar="NETWORK", help="a file or an example")
    scoring.add_argument("data", metavar="DATA", type=Path, help="CSV, TSV or XLSX")
    scoring.add_argument("target", metavar="TARGET", help="the node to predict")
    scoring.add_argument("--out", metavar="FILE", type=Path, required=True, help=".csv or .xlsx")
    scoring.set_defaults(run=_predict)

    drawing = command("simulate", "Write cases drawn from a network.")
    drawing.add_argument("network", metavar="NETWORK", help="a file or an example")
    drawing.add_argument("out", metavar="OUT", type=Path, help=".csv or .xlsx")
    drawing.add_argument("--rows", metavar="N", type=int, required=True, help="how many cases")
    drawing.add_argument("--blanks", metavar="SHARE", type=float, default=0, help="from 0 to 1")
    drawing.set_defaults(run=_simulate)

    for seeded in (learning, drawing):
        seeded.add_argument("--seed", metavar="N", type=int, default=0, help="default: 0")
    for writing in (asking, setting, marking):
        writing.add_argument(
            "--language", choices=i18n.LANGUAGES, default="en", help="of the document; default: en"
        )
    for reading in (asking, convert, learning, scoring):
        reading.add_argument("--encoding", metavar="NAME", help="such as gb18030; default: a guess")
    return parser


def _tell(notes: Iterable[Message]) -> None:
    for note in notes:
        print(f"bncore: note: {note}", file=sys.stderr)


def _network(source: str, encoding: str | None) -> Network:
    """A file, or else the example of that name."""
    path = Path(source)
    with contextlib.suppress(OSError):  # reading it will say what is wrong with the path
        if source in examples.NAMES and not path.is_file():
            return examples.example(source)
        if source == path.stem and not path.exists():
            template = N_("There is no file or example “{name}”. The examples are: {names}.")
            raise Error(template, name=source, names=examples.NAMES)
    network, notes = formats.read_path(path, encoding)
    _tell(notes)
    return network


def _evidence(network: Network, given: Iterable[str], flag: str) -> dict[str, str]:
    evidence: dict[str, str] = {}
    for text in given:
        name, sign, state = text.partition("=")
        if not sign:
            raise Error(
                N_("“{text}” names no state. Write {flag} NAME=STATE."), text=text, flag=flag
            )
        name = name if name in network else name.strip()
        state = state if state in network[name].states else state.strip()
        if evidence.setdefault(name, state) != state:
            raise Error(N_("“{name}” is given two different states. Keep one."), name=name)
    return evidence


def _query(arguments: argparse.Namespace) -> None:
    method, target = arguments.method, arguments.target
    if method not in SAMPLING_METHODS and (arguments.samples, arguments.seed) != (None, None):
        template = N_("--samples and --seed are for sampling. Add --method with one of: {names}.")
        raise Error(template, names=SAMPLING_METHODS)
    samples = DEFAULT_SAMPLES if arguments.samples is None else arguments.samples
    seed = arguments.seed or 0
    network = _network(arguments.network, arguments.encoding)
    evidence = _evidence(network, arguments.given, "--given")
    actions = _evidence(network, arguments.do, "--do")
    _evidence(network, [*arguments.given, *arguments.do], "")  # the two must not disagree
    if not network.chance_only:
        _tell([Message(N_("A decision that is not given follows the best policy."))])
    network = in_force(intervene_in_order(network, actions), evidence)
    if arguments.steps:
        _steps(arguments, network, evidence, actions)
        return
    with warnings.catch_warnings(action="ignore"):  # the note below says the same
        posterior = query(
            network, target, evidence, method, exact=arguments.exact, samples=samples, seed=seed
        )
    if method == "gibbs" and (warning := trap_warning(ask(network, target, evidence))):
        _tell([warning])
    if method in SAMPLING_METHODS:
        label = f"Estimate from {samples:,} samples ({method}, seed {seed})"
        print(label, file=sys.stderr if arguments.json else sys.stdout)
    if arguments.json:
        print(json.dumps(posterior, default=str))
        return
    done = [f"do({name} = {state})" for name, state in actions.items()]
    given = ", ".join([*done, *(f"{name} = {state}" for name, state in evidence.items())])
    print(f"P({target} | {given})" if given else f"P({target})")
    width = max(map(len, posterior))
    for state, value in posterior.items():
        shown = value if isinstance(value, Fraction) else numbers.probability(value, 6)
        print(f"  {state:<{width}}  {shown}")


def _steps(
    arguments: argparse.Namespace,
    network: Network,
    evidence: dict[str, str],
    actions: dict[str, str],
) -> None:
    with i18n.speaking(arguments.language):
        worked = solution(
            network,
            arguments.target,
            evidence,
            arguments.method,
            exact=arguments.exact,
            interventions=actions,
        )
        # The document says that it is UTF-8, whatever the console is.
        sys.stdout.buffer.write(export(worked, arguments.steps).encode())


def _exercises(arguments: argparse.Namespace) -> None:
    kind, level, form = arguments.kind, arguments.level, arguments.format
    for part in sheets.PARTS:
        with i18n.speaking(arguments.language):
            text = sheets.text(
                part, BLANK.exercises[kind], level, arguments.seed, arguments.count, form
            )
        path = arguments.out / sheets.file_name(part, kind, level, form)
        try:
            arguments.out.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            template = N_("The file “{path}” cannot be written: {cause}. Check the path.")
            raise Error(template, path=str(path), cause=error.strerror) from None
        print(path)


def _mark(arguments: argparse.Namespace) -> None:
    with i18n.speaking(arguments.language):
        homework.mark(arguments.assignment, arguments.hand_ins, arguments.out, BLANK)


def _convert(arguments: argparse.Namespace) -> None:
    network = _network(arguments.source, arguments.encoding)
    kept = edits.chance_part(network) if arguments.chance_part else network
    _tell(formats.write_path(kept, arguments.result))


def _learn(arguments: argparse.Namespace) -> None:
    from bncore.learning.counting import Prior  # pandas is slow to import
    from bncore.learning.structure import Recipe
    from bncore.topics.data import commands

    given = _network(arguments.network, None) if arguments.network else None
    structure, prior = arguments.structure or STRUCTURES[0], Prior(arguments.pseudocount)
    recipe = Recipe(structure, arguments.target, prior, network=given, seed=arguments.seed)
    data, out = arguments.data, arguments.out
    _tell(commands.learn(data, out, recipe, arguments.weights, arguments.encoding))


def _predict(arguments: argparse.Namespace) -> None:
    from bncore.topics.data import commands

    network, data = _network(arguments.network, None), arguments.data
    _tell(commands.predict(network, data, arguments.target, arguments.out, arguments.encoding))


def _simulate(arguments: argparse.Namespace) -> None:
    from bncore.topics.data import commands

    network = _network(arguments.network, None)
    commands.simulate(network, arguments.out, arguments.rows, arguments.seed, arguments.blanks)


def _serve(arguments: argparse.Namespace) -> None:
    if arguments.port is not None and not 0 < arguments.port < 2**16:
        raise Error(N_("There is no port {port}. Use one from 1 to 65535."), port=arguments.port)
    if arguments.file:
        _tell(formats.read_path(arguments.file).notes)
        os.environ["BNCORE_OPEN"] = str(Path(arguments.file).resolve())
    package = Path(__file__).resolve().parent
    site = package / "site" if (package / "site" / "app.py").is_file() else package.parent
    # Streamlit reads .streamlit/config.toml from here, and not another project's.
    os.chdir(site)
    port = [] if arguments.port is None else [f"--server.port={arguments.port}"]

    from streamlit.web import cli  # slow to import, and only this command needs it

    cli.main(["run", str(site / "app.py"), *port], prog_name="streamlit")


if __name__ == "__main__":
    sys.exit(main())
