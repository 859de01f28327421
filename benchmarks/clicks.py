"""Time a click on a state until the bars are repainted, and print a Markdown table.

    python -m benchmarks.clicks FOLDER [NETWORK ...]

FOLDER holds *.bif.gz. The Network page and a bare page with one button share a server and a
browser, and take turns. Each click makes evidence that is new, so no answer comes from a cache.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import bncore
from tests.browser import canvas
from tests.server import PROJECTOR, ROOT, chromium, serving, settle

TARGETS = {"alarm": 2, "andes": 4}  # times the bare page
SCRIPT = """
import streamlit as st

from bncore.shell import frame
from bncore.toolkit.widgets import preview


def bare():
    st.session_state.clicks = st.session_state.get("clicks", 0) + 1
    st.button(f"Click {st.session_state.clicks}", key="bare")


if __name__ != "__main__":
    app = st.App(__file__, routes=[preview.route()])
elif "bare" in st.query_params:
    st.navigation([st.Page(bare)], position="hidden").run()
else:
    frame.run()
"""
# Only the server's answer changes an element: the data that presses a row also moves the bars.
# A task queued in a frame runs after its paint.
TIMED_CLICK = """(element, also) => {
  const start = performance.now();
  const repainted = (watched) => new Promise((resolve) => {
    const reading = () => watched.getAttribute("aria-pressed") ?? watched.textContent;
    const before = reading();
    const watch = new MutationObserver(() => {
      if (reading() === before) return;
      watch.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    const changes = { attributes: true, characterData: true, childList: true, subtree: true };
    watch.observe(watched, changes);
    setTimeout(() => resolve(null), 120000);
  });
  const times = [element, ...also.map((one) => document.querySelector(one))].map(repainted);
  element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return Promise.all(times);
}"""
P_EVIDENCE = "[data-testid=stHtml]:has(.bn-answer)"


def timed(page, element, *also):
    """Milliseconds until the clicked element has changed, and each of the others."""
    page.bring_to_front()
    milliseconds = element.evaluate(TIMED_CLICK, list(also))
    assert all(milliseconds), "the click had no answer"
    settle(page)
    return milliseconds


def measure(page, bare, path, clicks):
    """Median milliseconds for the bars, for P(evidence) and for the bare page."""
    network = bncore.load(path)
    canvas.open_file(page, path, len(network))
    roots = [node for node in network if not node.parents]  # whose states cannot clash
    rounds = []
    # A Gray code: each click toggles one root, and no set of observations comes twice.
    for click in range(1, min(clicks + 1, 2 ** len(roots))):
        root = roots[(click & -click).bit_length() - 1]
        canvas.find(page, root.name)
        row = canvas.node(page, root.name).locator("[data-part=row]").nth(int(root.table.argmax()))
        button = bare.locator(".st-key-bare button")
        rounds.append(timed(page, row, P_EVIDENCE) + timed(bare, button))
    return len(network), *map(statistics.median, zip(*rounds, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("networks", nargs="*", default=["asia", "alarm", "andes", "munin"])
    parser.add_argument("--clicks", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "app.py")
        script.write_text(SCRIPT)
        Path(folder, "pages").symlink_to(ROOT / "pages")
        with serving(script) as server, chromium() as browser:
            page, bare = (browser.new_page(**PROJECTOR) for _ in range(2))
            for tab, address in ((page, server.url), (bare, f"{server.url}/?bare=1")):
                tab.goto(address)
                settle(tab)
            print("| Network | Nodes | Bars | Bare page | Ratio | Target | P(evidence) |")
            print("|---|--:|--:|--:|--:|--:|--:|")
            for name in options.networks:
                path = options.folder / f"{name}.bif.gz"
                nodes, bars, rest, theirs = measure(page, bare, path, options.clicks)
                cells = f"{bars:.0f} | {theirs:.0f} | {bars / theirs:.1f} | {TARGETS.get(name, '')}"
                print(f"| {name} | {nodes:,} | {cells} | {rest:.0f} |", flush=True)


if __name__ == "__main__":
    main()
