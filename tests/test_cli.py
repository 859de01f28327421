import json

import openpyxl
import pandas as pd
import pytest
from pytest import approx

import bncore
from bncore.cli import main
from bncore.inference.query import SAMPLING_METHODS
from tests.formats.handwritten import FOLDER, chance_of_c, edited

CALLS = ["burglary", "Burglary", "--given", "JohnCalls=true", "--given", "MaryCalls = true"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


@pytest.mark.parametrize("method", ["elimination", "enumeration"])
def test_the_textbook_query(run, method):
    status, out, err = run("query", *CALLS, "--method", method)
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "P(Burglary | JohnCalls = true, MaryCalls = true)",
        "  true   0.284172",
        "  false  0.715828",
    ]


def test_json_and_exact(run):
    question = "query", FOLDER / "hugin.net", "C"
    assert json.loads(run(*question, "--json")[1]) == approx({"y": 0.354, "n": 0.646})
    assert json.loads(run(*question, "--json", "--exact")[1]) == {"y": "177/500", "n": "323/500"}
    assert "y  177/500" in run(*question, "--exact")[1]


@pytest.mark.parametrize("method", SAMPLING_METHODS)
def test_an_estimate_is_called_one(run, method):
    question = "query", FOLDER / "rows.bif", "C", "--method", method, "--samples", 5000
    _, out, err = run(*question, "--json", "--seed", 1)
    assert json.loads(out)["y"] == approx(0.354, abs=0.04)
    assert "Estimate from 5,000 samples" in err
    assert out == run(*question, "--json", "--seed", 1)[1] != run(*question, "--json")[1]
    assert run(*question)[1].startswith("Estimate")


def test_given_splits_at_the_first_sign_and_a_file_wins_over_an_example(run, tmp_path):
    text = "variable A { type discrete [2] { <7, >=7 }; } probability (A) { table .5, .495; }"
    (tmp_path / "burglary").write_text(text)
    _, out, err = run("query", "burglary", "A", "--given", "A=>=7", "--json")
    assert json.loads(out) == {"<7": 0, ">=7": 1}
    assert "rescaled" in err


def test_convert(run, tmp_path):
    (tmp_path / "in").write_text(edited("hugin.net", '"y "', '"是"'), encoding="gb18030")
    assert run("convert", "in", "out.xdsl.gz", "--encoding", "gb18030") == (0, "", "")
    assert any("是" in node.states for node in bncore.load(tmp_path / "out.xdsl.gz"))
    assert chance_of_c(bncore.load(tmp_path / "out.xdsl.gz")) == approx(0.354)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "required"),
        (["query", "burglery", "Alarm"], "The examples are"),
        (["query", "absent.bif", "Alarm"], "absent.bif"),
        (["query", "burglary", "Alarum"], "Earthquake"),
        (["query", *CALLS, "--given", "Alarm"], "NAME=STATE"),
        (["query", *CALLS, "--given", "Alarm=1"], "“true”, “false”"),
        (["query", *CALLS, "--given", "JohnCalls=false"], "two different states"),
        (["query", *CALLS, "--method", "guess"], "enumeration"),
        (["query", *CALLS, "--seed", "1"], "--method"),
        (["query", *CALLS, "--method", "gibbs", "--exact"], "estimates"),
        (["query", *CALLS, "--method", "gibbs", "--samples", "0"], "samples"),
        (["convert", "burglary", "out.pdf"], ".xdsl"),
        (["serve", "absent.bif"], "absent.bif"),
        (["serve", "--port", "70000"], "65535"),
        (["serve", "--copies", "0"], "one copy or more"),
    ],
)
def test_a_refusal_is_one_message(run, arguments, said):
    status, out, err = run(*arguments)
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert said in err


@pytest.mark.parametrize("method", ["elimination", "enumeration"])
@pytest.mark.parametrize(
    ("form", "start"), [("markdown", "# "), ("latex", r"\documentclass"), ("html", "<!doctype")]
)
def test_steps(run, method, form, start):
    status, out, err = run("query", *CALLS, "--method", method, "--steps", form)
    assert (status, err) == (0, "")
    assert start in out[:300] and "0.2842" in out and "0.000592243" in out


@pytest.mark.parametrize("more", [["--json"], ["--method", "gibbs"]])
def test_steps_that_cannot_be_given(run, more):
    status, out, err = run("query", *CALLS, "--steps", "markdown", *more)
    assert status and not out and len(err.splitlines()) == 1


@pytest.mark.parametrize("kind", ["bayes-rule", "elimination", "independence", "robot"])
def test_one_seed_gives_the_same_sheet_and_key(run, tmp_path, kind):
    def files(folder, seed):
        assert run("exercises", kind, "--seed", seed, "--count", 3, "--out", folder)[0] == 0
        return {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}

    first = files("a/b", 5)
    assert set(first) == {f"{kind}-1-sheet.html", f"{kind}-1-key.html"}
    assert first == files("c", 5) != files("d", 6)
    assert all(b"Variant 3" in text and b"Variant 4" not in text for text in first.values())


def test_the_options_of_a_sheet(run, tmp_path):
    options = "--level", 3, "--format", "latex", "--language", "zh"
    assert run("exercises", "robot", "--out", ".", *options)[0] == 0
    assert r"\begin{document}" in (tmp_path / "robot-3-key.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize("more", [["--count", 0], ["--count", 101], ["--seed", -1], ["--out", "f"]])
def test_a_refused_sheet_writes_nothing(run, tmp_path, more):
    (tmp_path / "f").touch()
    status, out, err = run("exercises", "robot", "--out", "sheets", *more)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["f"]


def test_an_intervention_is_not_an_observation(run):
    question = "query", "sprinkler", "Wet", "--do", "Sprinkler=true"
    lines = run(*question)[1].splitlines()
    assert lines[:2] == ["P(Wet | do(Sprinkler = true))", "  true   0.945000"]
    assert "do(Sprinkler = true)" in run(*question, "--steps", "html")[1]
    assert "two different states" in run(*question, "--given", "Sprinkler=false")[2]


@pytest.mark.slow
@pytest.mark.parametrize("cases", ["cases.csv", "cases.xlsx"])
def test_simulate_then_learn_then_predict(run, cases):
    assert run("simulate", "sprinkler", cases, "--rows", 2000, "--blanks", 0.1) == (0, "", "")
    assert run("learn", cases, "tables.bif", "--network", "sprinkler") == (0, "", "")
    assert bncore.load("tables.bif")["Rain"].table[0] == approx([0.8, 0.2], abs=0.04)
    assert run("learn", cases, "net.json", "--structure", "tan", "--target", "Rain")[0] == 0
    assert run("predict", "net.json", cases, "Rain", "--out", "scored.csv") == (0, "", "")
    scored = pd.read_csv("scored.csv", na_values="?").dropna()
    assert (scored["Predicted Rain"] == (scored["P(Rain = true)"] > 0.5)).all()
    assert (scored["Predicted Rain"] == scored["Rain"]).mean() > 0.8


def test_scored_cases_stay_text_and_an_impossible_one_is_marked(run, tmp_path):
    rows = "Note,Sprinkler,Rain,Wet\n=1+1,false,true,true\n\n-2.5,false,false,true\n"
    (tmp_path / "cases.csv").write_text(rows)
    status, _, err = run("predict", "sprinkler", "cases.csv", "Cloudy", "--out", "out.csv")
    assert (status, err.endswith("no prediction: 4.\n")) == (0, True)
    scored = pd.read_csv("out.csv")
    assert scored["Note"].tolist() == ["'=1+1", "-2.5"]
    assert scored["Predicted Cloudy"].tolist() == ["true", "impossible case (row 4)"]
    run("predict", "sprinkler", "cases.csv", "Cloudy", "--out", "out.xlsx")
    assert openpyxl.load_workbook("out.xlsx").active["A2"].data_type == "s"


def test_a_decision_network_is_asked_under_its_best_policy(run, corpus):
    oil = corpus / "more-files/agrum_OilWildcatter.xml"
    status, out, err = run("query", oil, "Drilling", "--json")
    assert (status, json.loads(out)["Yes"], "best policy" in err) == (0, approx(0.59), True)
    assert run("convert", oil, "oil.bif")[0] == 1
    assert run("convert", oil, "oil.bif", "--chance-part")[0] == 0
