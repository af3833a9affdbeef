"""A newer copy of a decision takes the older one's place, and nothing of the older is left."""

import json
import os
from pathlib import Path

import pytest

from tests.disk import files_with
from tests.graph.samples import cited, content, decisions, lines, opened

NAME = "Zebulonsk"


def text(party):
    """Only the first copy cites a case by the party's name."""
    earlier = f"See {NAME} v. Port, 9 F.4th 9." * (party == NAME)
    return f"The ferry was late, and {party} sued for the spoiled cargo under 28 U.S.C. § 1333. We affirm. {earlier}"


def table(party, **fields):
    row = {name: value.format(party) for name, value in fields.items()} | {"text": text(party)}
    return lines(*decisions(3), row, *decisions(3, start=3))


def texts():
    return [each.text for batch in opened().batches for each in opened().decisions(batch) if "ferry" in each.text]


def saved(name, party, when):
    Path(name).write_text(table(party, id="7", date="2020-01-02"), encoding="utf-8")
    os.utime(name, (when, when))


FORMS = {
    "an id and a date": lambda party: {"d.jsonl": table(party, id="7", date="2020-01-02")},
    "only an id": lambda party: {"d.jsonl": table(party, id="7")},
    "only its line": lambda party: {"d.jsonl": table(party)},
    "a citation, and a new caption": lambda party: {"d.jsonl": table(party, citation="8 F.4th 8", name="{} v. Sea")},
    "only its file": lambda party: {"d.txt": text(party)},
    "a row's number and a date, in another file": lambda party: {
        f"{len(party)}.jsonl": table(party, id="7", date="2020-01-02")
    },
    "an id, in another file": lambda party: {f"{len(party)}.jsonl": table(party, id="86740284")},
}


@pytest.mark.parametrize("known_by", FORMS)
def test_an_anonymised_decision_leaves_no_trace_in_the_graph_or_the_search_index(graph, run, known_by):
    old, new = FORMS[known_by](NAME), FORMS[known_by]("Doe")
    graph("build", *old, files=old)
    assert run("search", NAME).status == 0
    assert {Path(name).parts[1] for name in files_with(NAME, "corpus")} == {"graph", "search"}
    built = graph("build", *new, files=new)
    assert (built["added"], built["replaced"], files_with(NAME, "corpus")) == (0, 1, [])
    assert (run("search", NAME).status, "Doe sued" in run("search", "ferry").out) == (1, True)
    graph("build", *new, "--graph", "afresh")
    assert (content("corpus/graph")[2:], opened().size) == (content("afresh")[2:], opened("afresh").size)


def test_a_name_that_changes_beside_the_same_text_is_replaced(graph):
    for party in (NAME, "Doe"):
        row = {"id": 7, "date": "2020-01-02", "name": f"{party} v. Sea", "text": "Affirmed."}
        graph("build", "d.jsonl", files={"d.jsonl": lines(row)})
    assert (files_with(NAME, "corpus"), opened().whole.rows("SELECT name FROM decisions")) == ([], [("Doe v. Sea",)])


def test_an_opinion_that_was_imported_again_is_replaced(graph, run):
    for party in (NAME, "Doe"):
        rows = lines({"id": "a", "text": text(party)}, {"text": f"{party} lost the appeal, with costs to be paid."})
        run("corpus", "import", "jsonl", "o.jsonl", files={"o.jsonl": rows})
        built = graph("build")
    assert (built["decisions"], built["replaced"], files_with(NAME, "corpus")) == (2, 2, [])


def test_the_file_saved_last_wins_and_no_old_file_brings_the_name_back(graph):
    saved("a.jsonl", "Doe", 2e8)
    saved("b.jsonl", NAME, 1e8)
    assert "1 had the id and date" in graph.run("build", "a.jsonl", "b.jsonl").err
    saved("b.jsonl", NAME, 3e8)
    assert graph("build", "a.jsonl", "b.jsonl")["replaced"] == 0
    assert (texts(), files_with(NAME, "corpus")) == ([text("Doe")], [])


def test_a_file_that_is_changed_back_is_followed(graph):
    for when, party in enumerate(("Doe", "Roe", "Doe"), 1):
        saved("d.jsonl", party, when * 1e8)
        graph("build", "d.jsonl")
        assert texts() == [text(party)]


def test_a_repeat_of_the_old_text_among_other_decisions_is_erased_too(graph):
    saved("a.jsonl", NAME, 1e8)
    graph("build", "a.jsonl", "b.jsonl", files={"b.jsonl": lines({"text": text(NAME)}, *decisions(1, start=50))})
    saved("a.jsonl", "Doe", 2e8)
    assert (graph("build", "a.jsonl")["decisions"], files_with(NAME, "corpus")) == (8, [])


def test_another_decision_in_a_file_that_is_used_again_replaces_nothing(graph):
    for words in (text("Doe"), "The petition for rehearing is denied."):
        built = graph("build", "today.jsonl", files={"today.jsonl": lines({"id": 1, "text": words})})
    assert (built["replaced"], built["decisions"]) == (0, 2)


def test_a_like_order_on_the_same_page_replaces_nothing(graph):
    for party in ("Birch", "Cedar"):
        order = {"citation": "303 U.S. 999", "name": f"Alder v. {party}", "text": f"The writ of {party} is denied."}
        built = graph("build", f"{party}.jsonl", files={f"{party}.jsonl": lines(order)})
    assert (built["replaced"], built["decisions"]) == (0, 2)


def test_a_copy_that_a_first_copy_once_kept_out_is_read_again(graph, monkeypatch):
    saved("a.jsonl", NAME, 1e8)
    graph("build", "a.jsonl")
    saved("a.jsonl", "Doe", 2e8)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("citeground.graph.building.copies._COPIES", "CREATE TABLE copies (file VARCHAR)")
        graph("build", "a.jsonl")
    for ledger in Path("corpus/graph/batches").iterdir():
        shards = json.loads(ledger.read_text())
        ledger.write_text(json.dumps([{k: v for k, v in shard.items() if k != "is_compared"} for shard in shards]))
    assert texts() == [text(NAME)]
    graph("build", "a.jsonl")
    assert (texts(), files_with(NAME, "corpus")) == ([text("Doe")], [])


def test_a_replacement_that_is_stopped_again_and_again_is_finished_by_the_next_build(graph, monkeypatch):
    saved("d.jsonl", NAME, 1e8)
    graph("build", "d.jsonl")
    saved("d.jsonl", "Doe", 2e8)
    move = os.replace

    def stopping_at(ending):
        def replace(draft, path):
            if ending in str(path):
                raise OSError(28, "No space left on device")
            move(draft, path)

        return replace

    [first], [totals] = opened().batches, Path("corpus/graph/summary").iterdir()
    for ending in ("batches", f"{first}.parquet", f"names{os.sep}{first}", "outdated", "aliases", totals.name):
        with monkeypatch.context() as full:
            full.setattr("os.replace", stopping_at(ending))
            assert "No space" in graph.run("build", "d.jsonl").err
        assert graph("stats")["decisions"] == 7
    assert graph("build", "d.jsonl")["decisions"] == 7
    assert (texts(), files_with(NAME, "corpus"), "us:9 F.4th 9" in cited()) == ([text("Doe")], [], False)
