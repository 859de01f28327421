"""Networks from files on the canvas, and the canvas as a file."""

from xml.etree import ElementTree

import pygraphviz
import pytest
from PIL import Image
from playwright.sync_api import expect

import bncore
from tests.browser import canvas
from tests.browser.canvas import head, node, row, tool

AWKWARD = ["<b>x</b>", "a:b", "$x$", "![](x)", "a\\", '"&amp;"', "草地湿了"]
LONG = ["W" * 200, "这是一个很长的名字" * 8, "The patient has had a fever for more than three days"]
SPILLS = """() => [...document.querySelectorAll(".bn-title, .bn-label")].filter((text) => {
  const own = text.getBoundingClientRect();
  const box = text.closest(".bn-node").querySelector(".bn-box").getBoundingClientRect();
  const number = text.closest(".bn-row")?.querySelector(".bn-percent").getBoundingClientRect();
  return own.left < box.left || own.right > (number?.left ?? box.right) || own.bottom > box.bottom;
}).map((text) => text.textContent)"""


def download(page, kind, scope="Whole"):
    tool(page, "download").click()
    page.locator(".bn-menu").get_by_role("button", name=scope).click()
    with page.expect_download() as started:
        page.locator(".bn-menu").get_by_role("button", name=kind).click()
    return started.value.path()


def words(path):
    return {text.text for text in ElementTree.parse(path).iterfind(".//{*}text")}


def test_any_name_fits_its_box_and_survives_each_download(visit, tmp_path):
    nodes = [bncore.Node(name, AWKWARD[:2], [], [0.25, 0.75]) for name in AWKWARD]
    nodes += [bncore.Node(name, LONG, ["a:b"], [[0.2, 0.3, 0.5]] * 2) for name in LONG]
    nodes += [bncore.Node("Many", [f"s{n}" for n in range(50)], [], [0.02] * 50)]
    bncore.save(bncore.Network(nodes), tmp_path / "names.json")
    page = visit()
    canvas.open_file(page, tmp_path / "names.json", len(nodes))
    for name in AWKWARD:
        expect(node(page, name).locator(".bn-title")).to_have_text(name)
        expect(row(page, f"{name} = <b>x</b>")).to_have_text("25.0%")
    assert page.evaluate(SPILLS) == []

    drawing = ElementTree.parse(download(page, "SVG"))
    assert {*AWKWARD, "25.0%", "s49"} <= {text.text for text in drawing.iterfind(".//{*}text")}
    assert not any("class" in element.attrib for element in drawing.iter())
    with Image.open(download(page, "PNG")) as image:
        assert image.width > 2000
        assert (59, 127, 240) in {colour for _, colour in image.convert("RGB").getcolors(2**24)}
    graph = pygraphviz.AGraph(string=download(page, "DOT").read_text(encoding="utf-8"))
    drawn = ElementTree.fromstring(graph.draw(format="svg", prog="dot"))
    assert {text.text for text in drawn.iterfind(".//{*}text")} == {n.name for n in nodes}


@pytest.mark.parametrize("name", ["alarm", "munin"])
def test_a_large_network_opens_compact_and_answers_a_click(visit, corpus, name):
    path = corpus / "networks" / f"{name}.bif.gz"
    network = bncore.load(path)
    page = visit()
    canvas.open_file(page, path, len(network))
    stage = page.locator(".bn-stage").bounding_box()
    for x, y in canvas.places(page).values():
        assert 0 < x - stage["x"] < stage["width"]
        assert 0 < y - stage["y"] < stage["height"]
    expect(page.locator(".bn-row:visible")).to_have_count(0)
    first = network[network.topological[0]]
    canvas.find(page, first.name)
    expect(head(page, first.name)).to_be_focused()
    likeliest = row(page, f"{first.name} = {first.states[first.table.argmax()]}")
    likeliest.click()
    expect(likeliest).to_have_attribute("aria-pressed", "true")
    expect(likeliest).to_have_text("100%")
    if name == "alarm":
        part, names = (words(download(page, "SVG", scope)) for scope in ("Part", "Names"))
        assert first.name in part and "100%" in part
        assert 1 < len(part & names) < len(network) / 2
        assert names > set(network.names) and "100%" not in names
