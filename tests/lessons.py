"""Lessons under AppTest."""

import json
import secrets
from pathlib import Path

from bncore.toolkit.lessons import files, playing
from tests.apps import scene_of
from tests.scenes import BLANK

SAMPLES = Path(__file__).parent / "toolkit/lessons/samples"
SAMPLE = (SAMPLES / "version1.lesson.json").read_bytes()
LESSON = files.read(SAMPLE, BLANK)


def visit_of(app):
    return app.session_state["visit"]


def now_playing(app):
    return playing.course(scene_of(app)).playing


def press(app, key):
    """AppTest does not follow the app to another page by itself."""
    app.button(key=key).click().run()
    return app.switch_page(f"pages/{visit_of(app).page}.py")


def send(app, start, **event):
    """An event from the component whose key starts so."""
    sent = (json.loads(one.proto.json or "{}") for one in app.get("bidi_component"))
    (receipt,) = [data["receipt"] for data in sent if data["receipt"]["key"].startswith(start)]
    client = secrets.token_hex(4)
    queue = {"visit": receipt["visit"], "client": client, "events": [event | {"seq": 1}]}
    app.session_state[receipt["key"]] = {"queue": queue}
    app.run()
    return app.switch_page(f"pages/{visit_of(app).page}.py")
