import gzip
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import bncore
from bncore import Network, Node
from bncore.formats import read_path
from bncore.formats.files import FORMATS, read_bytes, read_text, write_bytes
from tests.formats.handwritten import SAMPLES
from tests.oracle import networks, posterior

EXTENSIONS = [format_.extensions[0] for format_ in FORMATS]
AWKWARD = ["(0, 5]", "<b>x</b>", "a:b", "a\\", '"', "a b", "a_b", " a", "a\nb", "雨", "雪", "é"]
AWKWARD += ["table", "node", "1", "01", "%41", "//", "/*", "};", "&amp;", "x", "\\n", "雨" * 200]
NAMES = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=5).filter(str.strip)
WORDS = st.sampled_from(["", 'A "b"; {c} 50%41 // d = e', "one\ntwo\\n\r\\", "<&>下雨", "variable"])


@st.composite
def described(draw):
    nodes = [
        replace(
            node,
            label=(label if (label := draw(WORDS)) != node.name else ""),
            description=draw(WORDS),
            position=(10 * index, draw(st.integers(-99, 999))) if draw(st.booleans()) else None,
        )
        for index, node in enumerate(draw(networks(most=4, names=NAMES)))
    ]
    return Network(nodes, draw(st.sampled_from(["", 'My "net" 网'])), draw(WORDS))


@pytest.mark.parametrize("extension", EXTENSIONS)
@given(network=described())
def test_what_is_written_reads_back_equal(extension, network):
    again, notes = read_bytes(write_bytes(network, extension)[0])
    assert notes == []
    if extension == ".xdsl":  # which lists parents first
        again = Network([again[name] for name in network.names], again.name, again.description)
    assert again == network


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_empty_network_and_gzip(extension, tmp_path):
    bncore.save(Network(), path := tmp_path / f"EMPTY{extension.upper()}.gz")
    opened = read_bytes(gzip.decompress(path.read_bytes()))
    assert opened.network == read_path(path).network == Network()
    assert extension == ".json" or "no nodes" in str(opened.notes[0])


def test_changed_names_are_listed_and_a_later_rename_wins(tmp_path):
    network = Network([Node("Wet grass", ["(0, 5]", "ok"], [], [0.5, 0.5])])
    with pytest.warns(UserWarning, match=r"“\(0, 5\]” → x0_5, “Wet grass” → Wet_grass"):
        bncore.save(network, path := tmp_path / "a.xdsl")
    node = read_text(path.read_text().replace('"x0_5"', '"low"')).network["Wet grass"]
    assert node.states == ("low", "ok")


def test_hugin_states_are_quoted_and_not_changed():
    data, notes = write_bytes(Network([Node("X", ["(0, 5]", "雨"], [], [0.5, 0.5])]), ".net")
    assert ('states = ("(0, 5]" "雨");' in data.decode(), notes) == (True, [])


def plain():
    return read_text(SAMPLES["version1.json"]).network


def awkward():
    return Network(
        [
            Node("Wet grass", ["<5", "5-12", "12+"], [], [0.5, 0.3, 0.2], position=(1, 2)),
            Node("table", ["1", "0"], [], [1e-5, 1 - 1e-5], label='a "b"; c', position=(90.5, 2)),
            Node(
                "Size (cm)",
                ["a/b", "c"],
                ["table", "Wet grass"],
                [[i / 8, 1 - i / 8] for i in range(6)],
            ),
        ],
        "Odd names",
        "A variable; its probability.",
    )


def saved(network, path):
    path.write_bytes(write_bytes(network, path.name)[0])
    return str(path)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("make", [plain, awkward])
@pytest.mark.parametrize(
    ("extension", "reader"),
    [
        (".bif", "BIFReader"),
        (".xml", "XMLBIFReader"),
        (".net", "NETReader"),
        (".xdsl", "XDSLReader"),
    ],
)
def test_pgmpy_reads_the_same_numbers(make, extension, reader, tmp_path):
    readwrite = pytest.importorskip("pgmpy.readwrite")
    from pgmpy.inference import VariableElimination

    network = make()
    model = getattr(readwrite, reader)(saved(network, tmp_path / f"a{extension}")).get_model()
    (child,) = model.get_leaves()
    found = VariableElimination(model).query([child], show_progress=False).values
    assert found == approx(list(posterior(network, network.names[-1]).values()))


@pytest.mark.parametrize("make", [plain, awkward])
@pytest.mark.parametrize("extension", [".bif", ".bifxml", ".net"])
def test_pyagrum_reads_the_same_numbers(make, extension, tmp_path):
    pyagrum = pytest.importorskip("pyagrum")
    network = make()
    model = pyagrum.loadBN(saved(network, tmp_path / f"a{extension}"))
    found = pyagrum.getPosterior(model, target=model.topologicalOrder()[-1]).tolist()
    assert found == approx(list(posterior(network, network.names[-1]).values()), abs=1e-6)
