import json
from html.parser import HTMLParser

import pytest

from bncore.errors import Error
from bncore.toolkit.lessons import captions, files, handout, playing
from bncore.toolkit.lessons.lesson import Lesson, Step, shown
from bncore.toolkit.workspace import links, stored
from tests.lessons import LESSON, SAMPLE, SAMPLES
from tests.scenes import BLANK, first_scene


def test_version_1_opens_whole_from_a_file_and_from_a_link():
    token = (SAMPLES / "version1-token.txt").read_text()
    linked = playing.course(stored.applied(BLANK, links.read(token, BLANK))).playing.lesson
    for lesson in files.read(b"\xef\xbb\xbf" + SAMPLE, BLANK), linked:
        first, second, third = lesson.steps
        assert (lesson.title, lesson.summary) == ({"en": "Rain", "zh": "雨"}, "Three pages")
        assert shown(first, BLANK).parts["network"]["Rain"].states == ("2", "1")
        assert (first.hidden, first.explanation) == (True, "It is **9/13**.")
        assert (second.choices[0], second.right) == ("Green", 1)
        assert third == Step(third.scene, "", False, (), None, "")
        assert [shown(step, BLANK).concealed for step in lesson.steps] == [True, True, False]
    assert files.write(LESSON) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'-lesson","version":1', b'-lesson","version":2', "version 2"),
        (b'-lesson","version":1', b'-lesson"', "not a whole lesson file"),
        (b'"hidden"', b'"timer"', "timer"),
        (b'"right":1', b'"right":2', "one of the choices"),
        (b'"hidden":true', b'"hidden":"yes"', "steps[0].hidden"),
        (b'"page":"robot"', b'"page":"teach"', "Step 2"),
        (b'["Wet"]', b'["Dry"]', "Step 3"),
        (b"Three pages", b"x" * 201, "200 characters"),
        (b"\n]}", b"", "not a whole lesson file"),
    ],
)
def test_a_refusal_names_its_cause(old, new, cause):
    with pytest.raises(Error) as refusal:
        files.read(SAMPLE.replace(old, new), BLANK)
    assert cause in str(refusal.value)


def test_a_step_made_of_a_whole_scene_file_replaces_only_its_own_page():
    whole = json.dumps(stored.to_data(stored.taken(first_scene(), "robot")))
    assert set(shown(Step(whole), BLANK).parts) == {"exact", "robot"}


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <iframe src=x>",
        "![picture](https://example.org/a.png) [click](javascript:alert(1))",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{</mtext><script>1</script>}$",
        r"$\href{javascript:alert(1)}{x}$ $\style{background:url(x)}{x}$ $\class{bn-right}{x}$",
        r"$\newcommand{\a}{\a\a}\a$ $\def\a{\a\a}\a$ $\frac{$ $\left($",
        ":red[text] :material/home: <style>p{display:none}</style>",
        "$" + "{" * 900 + "x" + "}" * 900 + "$",
    ],
    ids=range(7),
)
def test_nothing_in_a_caption_comes_alive(text):
    step = Step(LESSON.steps[1].scene, text, choices=(text[:200],), right=0, explanation=text)
    paper = handout.render(Lesson(text[:200], text[:200], (step,)), BLANK, "http://localhost")
    for tag, attributes in tags(captions.render(text) + paper.partition("<body>")[2]):
        assert tag not in ("script", "iframe", "style")
        assert not [name for name in attributes if name.startswith("on")]
        assert "url" not in attributes.get("style", "")
        assert attributes.get("class") != "bn-right"
        assert attributes.get("src", "data:").startswith("data:")
        assert attributes.get("href", "http").startswith("http")


def test_a_caption_has_markdown_and_formulas_but_money_is_money():
    markup = captions.render(r"**Bold** $\frac{a}{b} < 1$, for $5 or $10")
    assert {"strong", "math", "mfrac"} <= {tag for tag, _attributes in tags(markup)}
    assert "&lt;" in markup
    assert "for $5 or $10" in markup


@pytest.mark.parametrize("text", ["2*3*4", "0.9*0.7*0.2", "P(a)*P(b)*P(c)", "$5-$10"])
def test_arithmetic_keeps_its_signs(text):
    assert captions.inline(text) == text


def test_formulas_are_read_as_lecturers_write_them():
    assert captions.inline(r"\(x^2\)") == captions.inline("$x^2$")
    assert '<math display="block">' in captions.render(r"\[x^2\]")
    assert captions.render(r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$").count("<mtr>") == 2
    assert captions.inline("**0.5**, *2* and **1**st").count("</") == 3


@pytest.mark.parametrize(
    "text",
    ["$" + r"\sideset{a}{b}" * 10 + "x$", "a|" * 100 + "\n" + "-|" * 100 + "\na" * 100],
    ids=["formula", "table"],
)
def test_a_short_caption_stays_short(text):
    assert len(captions.render(text)) < 2 * len(text)


def test_a_handout_draws_the_graph_and_keeps_the_answers_for_the_end():
    steps, answers = handout.render(LESSON, BLANK, "http://localhost").split('class="bn-key"')
    assert steps.count("<svg") == 2
    assert "P(Wet | Rain)" in steps
    assert "A robot knows its map" in steps
    assert 'href="http://localhost/robot?s=' in steps
    assert "9/13" not in steps
    assert "9/13" in answers
    assert "<strong>B.</strong> Red" in answers
