"""Decisions that only share an id and a day are kept apart, and a copy replaces only its own original."""

from pathlib import Path

import pytest

from citeground.graph.building.likeness import Wording
from tests.disk import files_with
from tests.graph.samples import cited, lines, opened

NAME = "Zebulonsk"
FERRY = "The ferry was late, and {} sued for the spoiled cargo under 28 U.S.C. § 1333. We affirm."
LEASE = "A tenant, {}, claims that her eviction broke 42 U.S.C. § 3604, and a jury must hear it. Reversed."
FORM = "УХВАЛА справа № {} Суд, перевіривши скаргу {}, відкриває провадження за статтею 334 КАС України."


def table(*texts, id=1):
    return lines(*({"id": id, "date": "2020-01-02", "text": text} for text in texts))


def texts():
    return sorted(each.text for batch in opened().batches for each in opened().decisions(batch))


@pytest.mark.parametrize(
    ("id", "builds"),
    [(1, ["a", "b"]), (1, ["a b"]), ("doc-0000001", ["a", "a b"]), ("160/33992/24", ["both"])],
)
def test_other_decisions_under_one_id_and_day_are_all_kept(graph, id, builds):
    one, other = FERRY.format("Doe"), LEASE.format("Roe")
    files = {"a.jsonl": table(one, id=id), "b.jsonl": table(other, id=id), "both.jsonl": table(one, other, id=id)}
    for names in builds:
        built = graph("build", *(f"{name}.jsonl" for name in names.split()), files=files)
    assert (built["replaced"], built["edges"], texts()) == (0, 2, [other, one])


@pytest.mark.parametrize("dated", [{"date": "2020-01-02"}, {}])
def test_form_orders_in_two_cases_are_two_decisions_even_in_a_file_that_is_used_again(graph, dated):
    for case, party in (("160/1/24", NAME), ("260/1/24", "Коваля"), ("НОМЕР_1", "Коваля")):
        graph("build", "d.jsonl", files={"d.jsonl": lines({"id": 1, "text": FORM.format(case, party)} | dated)})
    assert texts() == [FORM.format("160/1/24", NAME), FORM.format("НОМЕР_1", "Коваля")]


def test_a_copy_that_is_mostly_masks_is_like_its_original_only_within_one_case():
    plain, masked = (" ".join(f"{kind}{n}" for n in range(50)) for kind in ("5500", "НОМЕР_"))
    original = Wording(FORM.format("160/1/24", plain))
    assert [original.likeness(Wording(FORM.format(case, masked))) for case in ("160/1/24", "160/2/24")] == [1, 0]


def test_a_copy_replaces_its_own_original_and_the_old_file_does_not_bring_that_back(graph):
    files = {"a.jsonl": table(FERRY.format("Doe")), "b.jsonl": table(LEASE.format(NAME))}
    graph("build", *files, files=files)
    assert graph("build", "c.jsonl", files={"c.jsonl": table(LEASE.format("Roe"))})["replaced"] == 1
    again = graph("build", *files, files={name: f"{rows}\n" for name, rows in files.items()})
    assert (again["added"], again["replaced"], files_with(NAME, "corpus")) == (0, 0, [])
    assert texts() == [LEASE.format("Roe"), FERRY.format("Doe")]


def test_a_notice_that_is_saved_over_a_decision_erases_it_for_good(graph):
    files = {"a.jsonl": table(FERRY.format("Doe")), "b.jsonl": table(LEASE.format(NAME))}
    graph("build", *files, files=files)
    graph("build", "backup.jsonl", files={"backup.jsonl": files["b.jsonl"] + lines({"text": "Dismissed."})})
    graph("build", "b.jsonl", files={"b.jsonl": table("Sealed by order.")})
    graph("build", "backup.jsonl", files={"backup.jsonl": files["b.jsonl"]})
    assert (texts(), files_with(NAME, "corpus")) == (["Dismissed.", "Sealed by order.", FERRY.format("Doe")], [])


def test_without_texts_only_the_same_file_can_replace_a_numbered_row(graph):
    for name, text in (("a", FERRY.format("Doe")), ("b", FERRY.format("Poe")), ("b", FERRY.format("a shipper"))):
        built = graph("build", f"{name}.jsonl", "--no-texts", files={f"{name}.jsonl": table(text)})
    assert (built["replaced"], built["decisions"]) == (1, 2)


def test_a_build_that_stops_after_they_are_told_apart_is_finished_by_the_next(graph, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    Path("d.jsonl").write_text(table(FERRY.format("Doe"), LEASE.format("Roe")))
    with monkeypatch.context() as disk:
        disk.setattr("citeground.graph.building.batches.write_ledger", full)
        assert graph.run("build", "d.jsonl").status == 2
    assert (graph("build", "d.jsonl")["decisions"], len(texts()), len(cited())) == (2, 2, 2)
