import pytest
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from benchmarks.visitor import Visitor
from bncore.toolkit.runtime import internals
from bncore.topics.homework.state import HomeworkScene
from bncore.topics.homework.topic import HOMEWORK
from tests.apps import open_page, text_of
from tests.scenes import BLANK
from tests.server import ROOT, finished
from tests.topics.homework.classroom import handed_in
from tests.topics.homework.test_page import QUIZ

MARKING = BLANK.with_part(HOMEWORK, HomeworkScene(QUIZ, "mark"))


@pytest.fixture
def held(monkeypatch):
    """What Streamlit still has of the visit's uploads, each time that a box has been drawn."""
    sizes, trim = [], internals.trim_uploads

    def watched(most):
        trim(most)
        store, session = internals._stored()
        sizes.append(sum(len(file.data) for file in store.file_storage[session].values()))

    monkeypatch.setattr(internals, "trim_uploads", watched)
    return sizes


def test_there_is_no_other_upload_box():
    sources = [*(ROOT / "bncore").rglob("*.py"), *(ROOT / "pages").glob("*.py"), ROOT / "app.py"]
    ways = "file_uploader", "camera_input", "audio_input", "accept_file"
    found = [path for path in sources if any(way in path.read_text("utf-8") for way in ways)]
    assert found == [ROOT / "bncore/toolkit/widgets/uploads.py"]


@pytest.mark.parametrize(
    ("page", "scene"),
    [*((page, None) for page in ("network", "data", "course", "homework")), ("homework", MARKING)],
)
def test_each_box_lets_go_even_of_a_file_that_it_refuses(held, page, scene):
    app = open_page(page, scene)
    count = len(app.file_uploader)
    assert count
    for place in range(count):
        held.clear()
        app.file_uploader[place].upload("a.json", b"\0" * 1000).run()
        assert set(held) == {0} and not app.exception


def test_a_box_for_several_stays_the_same_box_and_reads_each_file(held):
    app = open_page("homework", MARKING)
    key = (box := app.file_uploader[0]).key
    for name in "12":
        box.upload(f"{name}.json", handed_in(QUIZ, name, ["0.284"]))
    assert "Students marked: 2" in text_of(app.run()) and not app.error
    assert app.file_uploader[0].key == key and set(held) == {0}


def test_files_that_no_box_reads_are_capped(held, monkeypatch):
    monkeypatch.setattr("bncore.limits.UNREAD_BYTES", 250)
    trim = internals.trim_uploads

    def after_strays(most):
        store, session = internals._stored()
        for number in range(5):
            store.add_file(session, UploadedFileRec(str(number), "a", "", bytes(100)))
        trim(most)

    monkeypatch.setattr(internals, "trim_uploads", after_strays)
    open_page("homework")
    assert set(held) == {200}


@pytest.mark.slow
def test_a_click_while_a_file_is_read_does_not_send_it_again(url):
    async def visit():
        visitor = Visitor(url)
        await visitor.open("data")
        box = await visitor.uploaded("Your cases", "pets.csv", b"Pet,Age\ncat,old\ndog,young\n")
        for _ in range(2):  # until the page is drawn again, every click lists the file
            await visitor.run(box)
        await visitor.close()
        return visitor

    visitor = finished(visit())
    assert not visitor.errors
    assert any("pets.csv" in str(body) for _kind, body in visitor.elements)
