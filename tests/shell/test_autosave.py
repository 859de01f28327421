"""The server's half of autosave, with the browser's events made by hand."""

import json
from dataclasses import replace

from bncore import limits
from bncore.model import edits
from bncore.toolkit.workspace import history, own_work, saves, stored
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.own_work import OwnWork, Piece
from bncore.toolkit.workspace.scene import edited, rename_node, with_example
from bncore.topics.explain.state import ExplainScene
from bncore.topics.practice.state import Attempt, PracticeScene, with_attempt
from tests.apps import components, open_page, scene_of, text_of
from tests.scenes import changed, first_scene, part
from tests.shell.test_every_topic import send
from tests.toolkit.workspace.version1 import FOLDER


def keeper(app):
    return next(data for data in components(app) if "pieces" in data)


def act(app, new):
    visit = app.session_state["visit"]
    visit.changes.append((visit.scene, new))
    visit.scene = new
    return app.run()


def parcel(scene):
    save, _network = saves.save(stored.taken(scene, "network"))
    return {"id": "a", "record": json.dumps({"scene": save.scene}), "network": ""}


def test_a_tab_that_version_1_saved_is_not_written_over():
    record, network = (
        (FOLDER / name).read_text("utf-8").strip()
        for name in ("autosave.json", "autosave-network.txt")
    )
    app, saved = open_page("network"), {"id": "old", "record": record, "network": network}
    send(app, keeper(app), type="hello", saved=saved, mine=True, continuing=True)
    assert scene_of(app).network != first_scene().network
    assert keeper(app)["slot"] != "old"


def test_a_new_tab_has_the_answers_that_were_given_in_any_tab():
    def answered(*pairs):
        practice = PracticeScene(seed=pairs[-1][0])
        for seed, text in pairs:
            practice = with_attempt(practice, Attempt(1, seed, {"answer": text}))
        return changed(first_scene(), practice=practice)

    newest, other = answered((1, "new"), (2, "two")), answered((1, "old"), (3, "three"))
    app = open_page("network")
    assert keeper(app)["progress"] == ["course", "practice"]
    progress = ["{", stored.write(stored.taken(other, "network", ["practice"])).decode()]
    send(app, keeper(app), type="hello", saved=parcel(newest), progress=progress)
    practice = part(scene_of(app), "practice")
    texts = {attempt.texts["answer"] for attempt in practice.history(practice.kind)}
    assert texts == {"new", "two", "three"}
    assert practice.seed == 2


def test_every_open_piece_is_sent_as_when_a_file_brings_work_for_every_page():
    pieces = {str(n): Piece(str(n)) for n in range(9)}
    assert {"0", "8"} <= own_work.unsettled(OwnWork(pieces, {"network": "0"})).keys()


def test_a_network_too_large_to_save_is_not_said_to_be_kept(monkeypatch):
    monkeypatch.setattr(limits, "AUTOSAVE_CELLS", 3)
    app = open_page("network")
    scene = scene_of(app)
    act(app, rename_node(scene, "Alarm", "Too large"))
    assert "too large to be saved" in text_of(app)
    assert saves.read(json.dumps(keeper(app)["record"]), "", scene)
    act(app, with_example(scene_of(app), "sprinkler"))
    assert "could not be kept" in text_of(app)
    assert "is kept under" not in text_of(app)


def test_editing_a_copy_keeps_the_first_row_and_opening_it_from_the_list_replaces_it():
    own = rename_node(first_scene(), "Alarm", "Siren")
    smaller = edited(own, edits.remove_node(own.network, "MaryCalls"))
    digest = own_work.digest(own.topic("network"), own)
    copy, listed = OwnWork(origins={digest: ("a", "")}), OwnWork()
    own_work.continue_from(listed, "a", digest, "network")
    for work, replaced in ((copy, ""), (listed, digest)):
        own_work.record(work, own, smaller)
        (piece,) = work.pieces.values()
        assert (piece.continues, piece.continued) == ("a", replaced)


def test_undoing_a_rename_reaches_what_a_page_only_looks_at():
    before = changed(first_scene(), explaining=replace(ExplainScene(), candidate="Alarm"))
    after = rename_node(before, "Alarm", "Siren")
    past = history.recorded(History(), before, after, "network")
    future, undone, _page = history.undo(past, after, "network")
    assert undone == before
    assert history.redo(future, undone, "network")[1] == after
