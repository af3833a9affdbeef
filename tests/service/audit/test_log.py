import hashlib
import json
from dataclasses import replace

import pytest

from citeground import CitegroundError
from citeground.service.audit.log import append, entries
from tests.databases import tamper


@pytest.fixture
def audit(run, database, location):
    with database.writing() as connection:
        for number in range(5):
            append(connection, "адвокат", "signed-in", model="m", count=number)
    return lambda *arguments: run("audit", *arguments, "--database", location)


def test_a_review_is_logged_step_by_step_with_its_model_and_none_of_its_words(firm):
    firm.attorney.review(memo := firm.memo(model="drafter-2"), reason="Haddock told me.")
    firm.author.get(f"{memo}/export?format=html")
    with firm.database.reading() as connection:
        log = [entry for entry in entries(connection) if entry.memo]
    assert [(entry.actor, entry.action) for entry in log] == [
        ("author", "pasted"),
        ("(service)", "checked"),
        *[("attorney", "citation-confirmed")] * 3,
        *[("attorney", "section-signed")] * 3,
        ("attorney", "reviewed"),
        ("author", "exported"),
    ]
    assert {(entry.model, entry.version) for entry in log} == {("drafter-2", 1)}
    assert [word for word in ("Zebulon", "Haddock", "Quillfeather", "U.S.") if word in repr(log)] == []


@pytest.mark.parametrize("statement", ["UPDATE audit_log SET actor = 'other'", "DELETE FROM audit_log"])
def test_the_database_refuses_to_change_it(audit, database, statement):
    with pytest.raises(CitegroundError, match="append-only"), database.writing() as connection:
        connection.exec_driver_sql(statement)
    assert audit("verify").out.startswith("The log is sound: 5 entries")


@pytest.mark.parametrize(
    "change",
    [
        "actor = 'x'",
        "action = 'x'",
        "time = 'x'",
        "memo = 'x'",
        "version = 1",
        "model = NULL",
        "details = '{'",
        "hash = 'x'",
    ],
)
def test_a_change_to_any_field_is_found(audit, database, change):
    tamper(database, f"UPDATE audit_log SET {change} WHERE number = 3")
    ran = audit("verify")
    assert (ran.status, ran.out.splitlines()[0], audit("export").status) == (1, "entry 3 has been altered", 1)


def test_a_removed_entry_and_one_hashed_anew_are_found(audit, database):
    with database.reading() as connection:
        forged = replace(list(entries(connection))[3], actor="x")
    rehashing = f"UPDATE audit_log SET actor = 'x', hash = '{forged.true_hash}' WHERE number = 4"
    tamper(database, "DELETE FROM audit_log WHERE number = 2", rehashing)
    assert json.loads(audit("verify", "--format", "json").out)["faults"] == [
        "entry 3 stands where entry 2 should",
        "entry 5 does not follow from entry 4, so one of them was replaced",
    ]


def test_a_log_cut_short_is_found_by_a_head_kept_elsewhere(audit, database):
    head = audit("verify").out.split()[-1]
    assert audit("verify", "--head", f"{head[:30].upper()}\n{head[30:]}").status == 0
    tamper(database, "DELETE FROM audit_log WHERE number = 5")
    assert [audit("verify", "--head", each).status for each in (head, head[:10])] == [1, 2]


def test_an_export_verifies_by_itself_and_by_the_documented_recipe(audit, tmp_path):
    audit("export", "--output", path := tmp_path / "log.jsonl")
    lines = path.read_text().splitlines()
    for entry in map(json.loads, lines):
        fields = {name: value for name, value in entry.items() if name not in ("hash", "format")}
        assert (
            hashlib.sha256(json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
            == entry["hash"]
        )
    for text, encoding, status in [
        ("\r\n".join([*lines, ""]), "utf-16", 0),
        ("\n".join(lines).replace("signed-in", "signed-out"), "utf-8", 1),
        ("\n".join(lines[::-1]), "utf-8", 1),
        ("\n".join(lines).replace('"format": 1', '"format": 2'), "utf-8", 2),
        ("number,time", "utf-8", 2),
        ("", "utf-8", 2),
    ]:
        path.write_bytes(text.encode(encoding))
        assert audit("verify", path).status == status
