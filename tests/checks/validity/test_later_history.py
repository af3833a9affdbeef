"""From a corpus of made-up opinions to the findings on a brief."""

import json
from datetime import date

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files

CIRCUIT = "Ashgrove v. Quill, 901 F.2d 10 (9th Cir. 1990)"
DISTRICT = "Ashgrove v. Quill, 701 F. Supp. 10 (D. Or. 1988)"
SUPREME = "Ashcroft v. Iqbal, 556 U.S. 662 (2009)"
STATE = "Ashgrove v. Quill, 256 Ga. 10 (1986)"
LATER = {
    "ca9": "950 F.3d 30",
    "ca2": "950 F.3d 30",
    "scotus": "590 U.S. 930",
    "ord": "450 F. Supp. 3d 30",
    "ga": "308 Ga. 30",
    "wash": "195 Wash. 2d 30",
    None: "950 F.3d 30",
}


@pytest.fixture
def findings(tmp_path):
    """Import one opinion of 2020, and check a brief against it."""

    def findings(opinion, brief, court="ca9", as_of=date(2024, 1, 1), kind="majority"):
        row = {"name": "Oakhurst v. Tansy", "citations": [LATER[court]], "court": court, "date": "2020-03-02"}
        path = tmp_path / "opinions.jsonl"
        path.write_text(json.dumps(row | {"opinions": [{"type": kind, "text": opinion}]}), encoding="utf-8")
        rejects, folder = [], CorpusFolder(tmp_path / "corpus", will_be_written=True)
        import_files("jsonl", [path], folder, reject=lambda *reject: rejects.append(reject))
        assert rejects == []
        cited = Checker(corpus=folder.path).check(brief, as_of=as_of).citations[0]
        return [finding for finding in cited.findings if finding.rule == "overruled"]

    return findings


def outcomes(found):
    return [(finding.severity, finding.evidence["treatment"]) for finding in found]


def test_a_finding_gives_the_sentence_its_court_and_its_date(findings):
    [finding] = findings(f"The facts are plain. We overrule {CIRCUIT}. The rest follows.", f"See {CIRCUIT}.")
    assert finding.message == (
        "901 F.2d 10 was overruled by Oakhurst v. Tansy, 950 F.3d 30 (2020); say so, or cite current law."
    )
    assert finding.evidence["sentence"] == f"We overrule {CIRCUIT}."
    assert ("Ninth Circuit" in finding.evidence["said_by"], finding.evidence["said_on"]) == (True, "2020-03-02")


@pytest.mark.parametrize(
    ("court", "earlier", "expected"),
    [
        ("ca9", CIRCUIT, ("suspect", "overruled")),
        ("scotus", CIRCUIT, ("suspect", "overruled")),
        ("scotus", SUPREME, ("suspect", "overruled")),
        ("ga", STATE, ("suspect", "overruled")),
        ("ca9", SUPREME, ("note", "questioned")),
        ("ca2", CIRCUIT, ("note", "questioned")),
        ("ord", CIRCUIT, ("note", "questioned")),
        ("ord", DISTRICT, ("note", "questioned")),
        ("ca9", STATE, ("note", "questioned")),
        ("wash", STATE, ("note", "questioned")),
        (None, CIRCUIT, ("note", "apparently overruled")),
    ],
)
def test_only_a_court_with_the_power_overrules(findings, court, earlier, expected):
    assert outcomes(findings(f"We overrule {earlier}.", f"See {earlier}.", court)) == [expected]


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("overruled by Elmstead v. Pruitt, 100 F.3d 20 (9th Cir. 1996)", [("suspect", "overruled")]),
        ("rev'd, 502 U.S. 930 (1991)", [("suspect", "reversed")]),
        ("rev'd on other grounds, 502 U.S. 930 (1991)", [("suspect", "reversed in part")]),
        ("superseded by statute, 28 U.S.C. § 1367", [("suspect", "superseded")]),
        ("overruled by Elmstead v. Pruitt, 900 F. Supp. 20 (D. Or. 1995)", []),
        ("overruled by Elmstead v. Pruitt, 700 F.2d 20 (9th Cir. 1983)", []),
    ],
)
def test_a_trial_court_can_report_what_a_later_and_higher_one_did(findings, history, expected):
    assert outcomes(findings(f"See {CIRCUIT}, {history}.", f"See {CIRCUIT}.", "ord")) == expected


@pytest.mark.parametrize(("day", "count"), [(date(2020, 3, 1), 0), (date(2020, 3, 2), 1)])
def test_a_brief_is_not_blamed_for_what_came_after_it(findings, day, count):
    assert len(findings(f"We overrule {CIRCUIT}.", f"See {CIRCUIT}.", as_of=day)) == count


@pytest.mark.parametrize(
    ("brief", "severity"),
    [
        (f"See {CIRCUIT}, overruled by Oakhurst v. Tansy, 950 F.3d 30 (9th Cir. 2020).", "note"),
        (f"The rule of {CIRCUIT}, is no longer good law.", "note"),
        (f"The en banc court overruled {CIRCUIT}.", "note"),
        (f"{CIRCUIT}, has never been overruled.", "suspect"),
    ],
)
def test_a_brief_that_says_so_is_not_at_fault(findings, brief, severity):
    assert outcomes(findings(f"We overrule {CIRCUIT}.", brief)) == [(severity, "overruled")]


def test_a_dissent_overrules_nothing(findings):
    assert findings(f"{CIRCUIT}, is overruled.", f"See {CIRCUIT}.", kind="dissent") == []


def test_a_misprinted_address_does_not_condemn_the_case_that_is_really_there(findings):
    assert findings("We overrule Ashgrove v. Quill, 556 U.S. 662 (2009).", f"See {SUPREME}.", "scotus") == []


@pytest.mark.parametrize(
    ("sentence", "kind"), [("We decline to follow {}.", "questioned"), ("{}, is distinguishable.", "distinguished")]
)
def test_mild_treatment_is_a_note(findings, sentence, kind):
    assert outcomes(findings(sentence.format(CIRCUIT), f"See {CIRCUIT}.", "ord")) == [("note", kind)]


def test_importing_a_file_again_takes_its_old_remarks_away(findings):
    assert findings(f"We overrule {CIRCUIT}.", f"See {CIRCUIT}.")
    assert findings(f"We decline to overrule {CIRCUIT}.", f"See {CIRCUIT}.") == []


def test_the_command_line_imports_and_flags(run):
    row = {"name": "Oakhurst v. Tansy", "citations": ["950 F.3d 30"], "court": "ca9", "date": "2020-03-02"}
    files = {"opinions.jsonl": json.dumps(row | {"text": f"We overrule {CIRCUIT}."}), "brief.txt": f"See {CIRCUIT}."}
    assert run("corpus", "import", "jsonl", "opinions.jsonl", "--corpus", "held", files=files).status == 0
    checked = run("check", "brief.txt", "--corpus", "held")
    assert (checked.status, "overruled by Oakhurst" in " ".join(checked.out.split())) == (1, True)
