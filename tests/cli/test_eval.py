import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.evaluation.graphs import civil, require_the_extra

ROOT = Path(__file__).parents[2]


def lines(*texts, **fields):
    return "".join(json.dumps({"system": "a", "response": text, **fields}) + "\n" for text in texts)


@pytest.fixture
def score(run):
    require_the_extra()
    return lambda *arguments, rows=None: run("eval", *arguments, files={"r.jsonl": rows or lines(civil(1, 9999), "")})


def test_options_go_before_or_after_the_files_and_a_file_named_twice_counts_once(score):
    before, after = score("--format", "json", "r.jsonl"), score("r.jsonl", "./r.jsonl", "--format", "json")
    assert before == after
    system = json.loads(before.out)["systems"]["a"]
    assert (before.status, system["cg"], system["cp"], system["density"], system["no_cite"]) == (0, None, 0.5, 1, 1)


def test_help_shows_the_options_and_leads_to_run(run):
    own, of_run = run("eval", "--help").out, run("eval", "run", "--help").out
    assert "--min" in own
    assert "citeground eval run" in own
    assert of_run.startswith("Usage: citeground eval run ")


def test_help_loads_no_heavy_library():
    code = "import sys, citeground.cli.evaluation; print(*{'numpy', 'duckdb', 'pyarrow', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    ran = run("eval", "r.jsonl")
    assert (ran.status, "needs the eval extra" in ran.err) == (2, True)


def test_a_rows_date_comes_before_as_of(score):
    rows = lines("ст. 205 КК України", date="2018-01-01") + lines("ст. 205 КК України")
    whole = json.loads(score("r.jsonl", "--as-of", "2021-01-01", "--format", "json", rows=rows).out)
    assert [(each["date"], each["ct"]) for each in whole["responses"]] == [("2018-01-01", 1), ("2021-01-01", 0)]


def test_the_gate_sets_the_exit_status(score):
    assert score("r.jsonl", "--min", "cp=0.5", "--max", "fabricated=0.5").status == 0
    ran = score("r.jsonl", "--min", "cp=0.5", "--min", "cg=0.1", "--format", "json")
    assert (ran.status, json.loads(ran.out)["gate"]["passed"]) == (1, False)
    assert "cg cannot be computed (there is no citation graph)" in ran.err


def test_a_bad_row_is_named_and_fails_the_run_but_the_rest_are_scored(score):
    ran = score("r.jsonl", "--min", "cp=1", "--format", "json", rows=lines(civil(1)) + '{"response": "cut\n')
    whole = json.loads(ran.out)
    assert (ran.status, whole["systems"]["a"]["cp"], whole["gate"]["passed"]) == (2, 1, False)
    assert whole["rejects"][0]["place"] == "r.jsonl, line 2"
    assert "r.jsonl, line 2" in ran.err


@pytest.mark.parametrize(
    ("name", "start"), [("a.json", "{"), ("a.CSV", "\ufeffsystem,"), ("a.html", "<!doctype"), ("a.txt", "2 responses")]
)
def test_the_suffix_of_the_output_picks_the_format(score, name, start):
    assert score("r.jsonl", "-o", name).status == 0
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_a_response_over_the_limit_of_citations_is_named(score):
    ran = score("r.jsonl", rows=lines(civil(1), "Див. статті 1-100 ЦК України. " * 30))
    assert (ran.status, "r.jsonl, line 2: its ranges" in ran.err) == (2, True)


def test_an_input_is_never_overwritten(run):
    ran = run("eval", "r.csv", "-o", "./r.csv", files={"r.csv": "response\nx\n"})
    assert (ran.status, "is one of the inputs" in ran.err) == (2, True)
    assert Path("r.csv").read_text() == "response\nx\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.jsonl", "no such file"),
        ("r.jsonl -o other.jsonl", "a report is text, JSON, CSV or HTML"),
        ("r.jsonl -o nowhere/a.html", "no such folder"),
        ("r.jsonl --level citation --format json", "--level chooses the rows of CSV"),
        ("r.jsonl --graph-only", "--graph-only needs a graph"),
        ("r.jsonl --graph nowhere", "nowhere"),
        ("r.jsonl --min cg=90", "from 0 to 1"),
    ],
)
def test_bad_usage_gets_a_message(score, arguments, message):
    ran = score(*arguments.split())
    assert (ran.status, message in ran.err, ran.out) == (2, True, "")


def test_published_counts_give_cg_without_any_decision(score, run):
    counts = "law_number,law_article,citation_type,total_citations,unique_decisions\nЦК України,625,codex_article,9,2\n"
    assert not run("graph", "import", "counts.csv", "--graph", "g", files={"counts.csv": counts}).status
    ran = score("r.jsonl", "--graph", "g", "--format", "json", rows=lines(civil(625, 1), query="борг"))
    system = json.loads(ran.out)["systems"]["a"]
    assert (system["cg"], system["cr"], system["reasons"]["cr"]) == (0.5, None, "the graph has no decisions to search")
    assert system["coverage"][-2] == {"share": 0.5, "decisions": None, "cg": 0.375, "cg_citing": 0.375}
    assert score("r.jsonl", "--graph", "g", "-o", "a.html", rows=lines(civil(625))).status == 0
    assert "share of the graph's decisions" in Path("a.html").read_text(encoding="utf-8")


def test_the_manuals_commands_run_and_print_what_it_shows(run, tmp_path):
    require_the_extra()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    page = (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    ran = [run(*shlex.split(line)[1:]) for block in blocks for line in block.splitlines()]
    assert [each.status or 0 for each in ran] == [0] * (len(ran) - 1) + [1]
    shown = re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0].splitlines()
    assert [line for line in shown if line != "..." and line not in ran[1].out.splitlines()] == []
