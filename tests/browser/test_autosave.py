from playwright.sync_api import expect

from tests.browser.tabs import (
    another_tab,
    button,
    expect_entry,
    go,
    open_example,
    press,
    ready,
    reload,
    stored,
    type_entry,
)
from tests.server import settle

_SLOW_CANVAS = """{
  window.canvasLoading = new Promise((resolve) => (window.canvasLoads = resolve));
  window.Blob = class extends Blob {
    constructor(parts, options) {
      const slow = String(parts[0]).includes("class Editor");
      super(slow ? ["await canvasLoading;", ...parts] : parts, options);
    }
  };
}"""


def test_a_reload_and_a_closed_tab_lose_nothing_and_others_see_none_of_it(visit, server):
    page = ready(visit())
    type_entry(page, "0.77")
    page.get_by_role("link", name="Robot").click()
    press(page, "Next", 2)
    expect(reload(page).get_by_text("Step 2 of 4")).to_be_visible()
    later = page.context.new_page()
    page.close()
    expect_entry(go(later, server.url), "0.77")
    expect_entry(ready(visit()), "0.95")


def test_saved_work_is_drawn_though_it_arrives_before_the_canvas_has_loaded(visit):
    page = ready(visit())
    open_example(page, "Wet grass")
    page.add_init_script(_SLOW_CANVAS)
    page.reload()
    expect(page.get_by_text("Sprinkler").first).to_be_visible()
    page.evaluate("canvasLoads()")
    settle(page)
    expect(page.locator(".bn-node")).to_have_count(4)


def test_a_restart_with_the_tab_open_loses_nothing(visit, serving):
    with serving() as first:
        page = ready(visit(first.url))
        type_entry(page, "0.77")
        before = page.locator("html").get_attribute("data-bn-visit")
    with serving():
        expect(page.locator("html")).not_to_have_attribute("data-bn-visit", before, timeout=60_000)
        expect_entry(page, "0.77")
        type_entry(page, "0.66")
        expect_entry(reload(page), "0.66")


def test_two_tabs_follow_each_other_and_a_duplicate_is_a_tab_of_its_own(visit):
    one = ready(visit())
    type_entry(one, "0.11")
    with one.expect_popup() as popup:  # like a duplicate, it starts with a copy of sessionStorage
        one.evaluate("void open(location.href)")
    type_entry(two := ready(popup.value), "0.22")
    expect_entry(one, "0.22")
    type_entry(one, "0.33")
    expect_entry(two, "0.33")
    assert sum(":document:" in key for key in stored(one)) == 1


def test_a_click_costs_one_run_and_does_not_carry_the_network(visit, server, corpus):
    page = ready(visit())
    press(page, "Open")
    page.locator("input[type=file]").set_input_files(next(corpus.glob("networks/hepar2.*")))
    expect(page.get_by_role("button", name="alcoholism")).to_be_attached()
    settle(page)
    (network,) = [text for key, text in stored(page).items() if ":network:" in key]
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        socket.on("framereceived", lambda frame: received.append(frame))

    (page := page.context.new_page()).on("websocket", listen)
    go(page, f"{server.url}/robot")
    assert any(network.encode() in frame for frame in sent)
    sent.clear()
    received.clear()
    press(page, "Next", 2)
    assert len(sent) == 2
    assert not any(network[:200].encode() in frame for frame in sent + received)
    expect(go(page, server.url).get_by_role("button", name="alcoholism")).to_be_attached()


def test_a_full_store_is_a_warning_until_there_is_room(visit, server):
    page = ready(visit())
    type_entry(page, "0.11")
    page.evaluate(
        """() => {
          for (let size = 2 ** 22, n = 0; size >= 1; n++) {
            try { localStorage.setItem(`x${n}`, "x".repeat(size)); } catch { size >>= 1; }
          }
        }"""
    )
    type_entry(page, "0.22")
    press(page, "Clear evidence")
    expect(button(page, "Not saved")).to_be_visible()
    expect_entry(reload(page), "0.22")
    expect(button(page, "Not saved")).to_be_visible()
    expect_entry(other := another_tab(page, server.url), "0.11")
    other.evaluate("for (const k in {...localStorage}) if (k[0] == 'x') delete localStorage[k]")
    expect(button(page, "My work")).to_be_visible()
    expect_entry(other, "0.22")


def test_the_served_file_is_shown_first_and_edits_to_it_survive_a_reload(visit, serving, corpus):
    with serving() as plain:
        page = ready(visit(plain.url))
        type_entry(page, "0.11")
        page.goto("about:blank")
    with serving(env={"BNCORE_OPEN": str(next(corpus.glob("networks/asia.*")))}):
        smoker = go(page, plain.url).get_by_role("button", name="smoke = yes")
        smoker.click()
        expect(smoker).to_contain_text("100")
        settle(page)
        reload(page)
        expect(smoker).to_contain_text("100")
        press(page, "Back to my work")
        expect_entry(reload(page), "0.11")
