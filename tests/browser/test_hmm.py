from playwright.sync_api import expect

from tests.browser.tabs import button, choose_view, press
from tests.server import PHONE, settle

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_student_copies_the_books_example(visit):
    page = visit("/hmm")
    press(page, "States and symbols")
    for label, text in [("Hidden states", "1 2 3"), ("Symbols that can be seen", "红，白")]:
        page.get_by_label(label).fill(text)
        page.keyboard.press("Tab")
        settle(page)
    page.keyboard.press("Escape")
    settle(page)
    page.locator("[class*=st-key-hmm-start] input").first.select_text()
    for number in ("0.2", "0.4", "0.4"):
        page.keyboard.type(number)
        page.keyboard.press("Tab")
    tables = {
        "transition": "0.5 0.2 0.3\n0.3 0.5 0.2\n0.2 0.3 0.5",
        "emission": "0.5\t0.5\n0.4\t0.6\n0.7\t0.3",
    }
    for name, text in tables.items():
        page.locator(f"[class*=st-key-hmm-{name}] input").first.evaluate(PASTE, text)
        settle(page)
    page.get_by_label("Observations").fill("O=(红,白,红)")
    choose_view(page, "Viterbi")  # without Enter
    expect(page.locator(".bn-answer")).to_contain_text("3, 3, 3")
    expect(page.locator(".bn-on-path")).to_contain_text(["0.28", "0.042", "0.0147"])
    page.locator('[data-pick="1 0"]').click()
    expect(page.locator("line.bn-lit-arrow")).to_have_count(3)
    expect(page.locator(".bn-formula").last).to_contain_text("0.28 × 0.2) × 0.5 = 0.028")
    for part in (".bn-trellis", ".bn-answer", ".st-key-stepper-hmm"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator(".bn-trellis")).to_be_in_viewport(ratio=1)


def test_last_does_not_turn_into_first_while_it_is_held(visit):
    page = visit("/hmm")
    press(page, "Back")
    page.get_by_role("textbox", name="Observations").fill(", ".join(["umbrella"] * 8))
    button(page, "Last").hover()
    page.mouse.down()
    expect(button(page, "First")).to_be_visible()  # leaving the box has led to the end
    page.mouse.up()
    settle(page)
    expect(page.locator(".st-key-stepper-hmm")).to_contain_text("Step 8 of 8", timeout=1000)
    press(page, "First")
    expect(page.locator(".st-key-stepper-hmm")).to_contain_text("Step 1 of 8")
