"""What particular programs write, and what they need from us."""

import re
from xml.etree import ElementTree

import pytest
from pytest import approx

import bncore
from bncore import Error, Network, Node
from bncore.formats.files import read_bytes, read_text, write_bytes
from tests.formats.handwritten import SAMPLES, chance_of_c, edited


def genie(nodes):
    return read_text(
        '<smile><nodes><decision id="D"><state id="a"/><state id="b"/></decision>'
        '<utility id="Gain"><parents>D</parents><utilities>3 -1</utilities></utility>'
        '<utility id="Cost"><parents>D</parents><utilities>10 20</utilities></utility>'
        f"{nodes}</nodes></smile>"
    )


def mau(name, parents, body):
    return f'<mau id="{name}"><parents>{parents}</parents>{body}</mau>'


@pytest.mark.parametrize(
    "nodes",
    [
        mau("All", "Gain Cost", "<weights>0.1 -2</weights>"),
        mau(
            "All",
            "Gain Cost",
            "<expressions><expression>0.1*Gain - Cost*2</expression></expressions>",
        ),
        mau("M", "Gain Cost", "<weights>0.2 -2</weights>")
        + mau("All", "M Cost", "<weights>0.5 -1</weights>"),
    ],
)
def test_additive_utilities_take_their_weights(nodes):
    network, notes = genie(nodes)
    assert [network[name].table.ravel().tolist() for name in network.utilities] == [
        [0.3, -0.1],
        [-20, -40],
    ]
    assert "Gain × 0.1" in str(notes[1])


@pytest.mark.parametrize("way", ["Gain*Cost", "Min(Gain,Cost)", "Gain+5", "Gain Cost"])
def test_other_ways_of_combining_utilities_are_refused_by_name(way):
    with pytest.raises(Error, match=re.escape(f"“All” combines utilities by “{way}”")):
        genie(mau("All", "Gain Cost", f"<expression>{way}</expression>"))


def test_dsl_has_genie_s_other_nodes():
    def node(name, kind, parents, definition):
        head = f"TYPE = {kind}; PARENTS = ({parents});"
        return f"node {name} {{ {head} DEFINITION = {{ {definition} }}; }};"

    more = [
        node(
            "N",
            "NOISY_MAX",
            "A, B",
            "NAMESTATES = (y, n); STRENGTHS = (0, 1, 1, 0); "
            "PROBABILITIES = (0.4, 0.6, 0, 1, 0.8, 0.2, 0, 1, 0, 1);",
        ),
        node("T", "TRUTHTABLE", "A, B", "NAMESTATES = (y, n); RESULTINGSTATES = (y, n, n, n);"),
        node("D", "LIST", "T", "NAMECHOICES = (go, stay);"),
        node("U", "TABLE", "D", "UTILITIES = (-5, 2);"),
        node("M", "MAU", "U", "WEIGHTS = (2);"),
    ]
    network = read_text(edited("genie.dsl", "OBSERVATION", "".join(more) + "OBSERVATION")).network
    assert network["N"].table[:, 0].tolist() == [0.4, 0.88, 0, 0.8]
    assert network["T"].form
    assert (network["D"].states, network["U"].table.ravel().tolist()) == (("go", "stay"), [-10, 4])
    assert (network["C"].description, network["C"].position) == ('One\n"two"', (30, 90))


def test_dsc_rows_go_by_place_even_where_states_are_numbers():
    text = SAMPLES["microsoft.dsc"].replace('"y", "n"', '"1", "0"')
    assert chance_of_c(read_text(text).network) == approx(0.354)


def test_dsc_noisy_max_keeps_the_rows_that_the_file_gives():
    text = edited("microsoft.dsc", "default : 0.1, 0.9", "function: max")
    network, (note,) = read_text(text)
    assert network["C"].table[:, 0] == approx([0.9, 0.6, 0.3, 0.6 * 0.3 / 0.9])
    assert "include the leak, in: C" in str(note)


@pytest.mark.parametrize("before", ["variable", "probability", None])
def test_a_bif_network_block_may_close_late(before):
    blocks = write_bytes(read_text(SAMPLES["rows.bif"]).network, ".bif")[0].decode()
    text = blocks.replace("}\n", "", 1)
    text = text.replace(f"\n{before} ", f"\n}}\n{before} ", 1) if before else text + "}"
    assert chance_of_c(read_text(text).network) == approx(0.354)
    with pytest.raises(Error, match="“}”"):
        read_text(text + "}")


def spaced(a, b, c, parents=None):
    nodes = "".join(f'node {name} {{ states = ("y" "n"); }}\n' for name in (a, b, c))
    return (
        f"net {{}}\n{nodes}potential ( {a} ) {{ data = (0.2 0.8); }}\n"
        f"potential ( {b} ) {{ data = (0.7 0.3); }}\n"
        f"potential ( {c} | {parents or f'{a} {b}'} ) {{ data = (.9 .1 .6 .4 .3 .7 .1 .9); }}"
    )


@pytest.mark.parametrize(
    "names",
    [("M. Work", "P. Work", "Blood pressure"), ("a", "a b", "b c"), ("Age (years)", "node x", "C")],
)
def test_net_names_may_hold_spaces(names):
    network = read_text(spaced(*names)).network
    assert (network.names, chance_of_c(network)) == (names, approx(0.354))


def test_net_parents_that_split_in_two_ways_or_none_are_refused():
    with pytest.raises(Error, match="could be"):
        read_text(spaced("a", "b", "c") + 'node a b { states = ("y" "n"); }')
    with pytest.raises(Error, match="“Hard work”"):
        read_text(spaced("a", "Heavy work", "c", "a Hard work"))


def netica(levels, more=""):
    return read_text(
        f"bnet N {{ node T {{ discrete = FALSE; levels = ({levels}); {more}"
        "probs = (.2, .5, .3); }; node F { discrete = FALSE; levels = (0, 5, 10);"
        "parents = (T); functable = (1, 5, 10); }; };"
    ).network


@pytest.mark.parametrize(
    ("levels", "states", "bins"),
    [
        ("-INFINITY, 0, 2.5, INFINITY", ("< 0", "0 to 2.5", "≥ 2.5"), [0, 1, 1, 2, 2, 2]),
        ("9, 2.5, 1, 0", ("2.5 to 9", "1 to 2.5", "0 to 1"), [-1, 2, 1, 0, 0, -1]),
        ("0, 0, 2.5, 9", ("0", "0 to 2.5", "2.5 to 9"), [-1, 0, 1, 2, 2, -1]),
    ],
)
def test_netica_s_intervals_become_states(levels, states, bins):
    network = netica(levels)
    assert network["T"].states == states
    assert network["T"].bin([-1, 0, 1, 2.5, 9, 10]).tolist() == bins
    assert bncore.query(network, "F") == approx({"0 to 5": 0.2, "5 to 10": 0.8})


def test_netica_s_named_intervals_keep_their_names():
    assert netica("0, 1, 2, 3", "states = (lo, mid, hi);")["T"].states == ("lo", "mid", "hi")
    with pytest.raises(Error, match="in order"):
        netica("0, 2, 1, 3")


@pytest.mark.parametrize(
    ("word", "declared", "encoding"),
    [
        ("Śnieg", "ISO-8859-2", "iso8859_2"),
        ("Niño", "ISO-8859-1", "latin_1"),
        ("ação", "ISO-8859-1", "latin_1"),
        ("cœur", "ISO-8859-1", "cp1252"),
        ("Дождь", "windows-1251", "cp1251"),
        ("雨", "GB2312", "gb18030"),
        ("あめ", "Shift_JIS", "shift_jis"),
        ("Śnieg", "ISO-8859-1", "utf_8"),  # these declare what they are not
        ("Śnieg", "ISO-8859-2", "utf_16"),
        ("Fièvre", "UTF-16", "cp1252"),
        ("Fièvre", "klingon", "cp1252"),
        ("草地是否潮濕以及今天有沒有下雨", "ISO-8859-1", "big5"),
        ("草地是否潮湿以及今天有没有下雨", "ISO-8859-1", "gb18030"),
    ],
)
def test_xml_is_read_in_its_declared_encoding_unless_it_cannot_be(word, declared, encoding):
    body = re.sub(r"\bA\b", word, re.sub(r"<\?xml.*?>", "", SAMPLES["recent.xml"]))
    text = f'<?xml version="1.0" encoding="{declared}"?>{body}'
    assert read_bytes(text.encode(encoding)).network.names[0] == word


@pytest.mark.parametrize("text", ["network a {\n}\n", "net\n{\n}\n"])
def test_a_file_cut_after_its_header_says_so(text):
    assert "no nodes" in str(read_text(text).notes[0])


def written(extension, *nodes):
    data = write_bytes(Network(nodes), extension)[0]
    return data.decode()


def test_bnlearn_gets_plain_words_in_bif():
    text = write_bytes(bncore.example("asia"), ".bif")[0].decode()
    assert len(re.findall(r"variable \w+ \{", text)) == 8


def test_samiam_gets_no_keyword_no_wide_quote_and_whole_positions():
    names = ["class", "decision", "utility", "node", "net", "potential"]
    nodes = [Node(name, ["a"], [], [1], label='6" ＂', position=(0.6, -2.2)) for name in names]
    text = written(".net", *nodes)
    assert re.findall(r"\nnode (\w+)", text) == [f"{name}_" for name in names]
    assert "＂" not in text
    assert read_text(text).network["net"].label == '6" ＂'
    assert "position = (1, -2)" in written(".xml", nodes[0])


def test_genie_gets_names_of_any_script_and_their_signs():
    text = written(".xdsl", Node("下雨", ["是", "否", "-a", "+a", "a"], [], [0.2] * 5))
    (node,) = ElementTree.fromstring(text).find("nodes")
    assert node.get("id") == "下雨"
    assert [state.get("id") for state in node.findall("state")] == [
        "是",
        "否",
        "minus_a",
        "plus_a",
        "a",
    ]
