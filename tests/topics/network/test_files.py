from pytest import approx

from tests.apps import labelled, open_page, scene_of
from tests.formats.handwritten import SAMPLES, chance_of_c, edited
from tests.scenes import first_scene


def upload(app, data):
    labelled(app.file_uploader, "Open a file").set_value(("net.txt", data, "text/plain")).run()


def paste(app, text):
    labelled(app.text_area, "Or paste its text").set_value(text)
    labelled(app.button, "Open the text").click().run()


def test_an_upload_opens_and_can_be_undone():
    upload(app := open_page("network"), SAMPLES["netica.dne"].encode())
    assert chance_of_c(scene_of(app).network) == approx(0.354)
    labelled(app.button, "Undo").click().run()
    assert scene_of(app) == first_scene()


def test_pasted_text_opens_with_its_notes():
    paste(app := open_page("network"), edited("factors.m", "0.7 0.3", "0.693 0.297"))
    assert chance_of_c(scene_of(app).network) == approx(0.354)
    assert "rescaled" in app.warning[0].value


def test_broken_text_keeps_the_network_and_the_text():
    paste(app := open_page("network"), text := edited("rows.bif", "0.6, 0.4", "0.6, 0.3"))
    assert "Line 22" in app.error[0].value
    assert scene_of(app) == first_scene()
    assert labelled(app.text_area, "Or paste its text").value == text


def test_a_chosen_encoding_replaces_the_guess():
    app = open_page("network")
    labelled(app.selectbox, "File encoding, if names look wrong").set_value("gb18030").run()
    upload(app, edited("hugin.net", '"y "', '"是"').encode("gb18030"))
    assert scene_of(app).network["A"].states == ("是", "n")


def test_a_closed_save_menu_prepares_nothing():
    assert not [b for b in open_page("network").get("download_button") if b.label == "Download"]
