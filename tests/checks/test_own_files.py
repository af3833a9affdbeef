"""A brief is checked against the lawyer's downloads and the record."""

import json
import stat
from pathlib import Path

import pytest

import citeground
from citeground import settings
from citeground.corpus.supplied import cache
from citeground.reports.exhibit_rows import Pages, rows_of
from citeground.reports.pull_list import BATCH
from tests import downloads as made
from tests.downloads import DISSENT, FILLER, HEADNOTE, INVENTED, NOTICE, TICKET, WARNING, pdf_of, slip

LARK = "Larkspur v. Tern Ferry Co., 30 F.4th 100, 102 (2d Cir. 2022)"
PLOVER = "Plover v. Sandpiper Lines, Inc., No. 20-cv-4412, 2021 WL 7654321, at *2 (S.D.N.Y. June 7, 2021)"
BRIEF = f"""Our circuit holds that “{WARNING}.” {LARK}. And “{NOTICE}.” Id. at 103.

Likewise, “{TICKET}.” {PLOVER}. A ticket “shall state its terms in type that a passenger can read.”
Cal. Civ. Code § 9425.1(a).

The plaintiff alleges that the ladder “had been wet since the early afternoon.” Am. Compl. ¶ 2. Nobody “gave any
warning to those who climbed it.” Id. ¶ 3. The mate “saw the water pooling on the third rung.” Merlin Dep. 12:2-3.
The log reads: “ladder wet and not yet roped off.” Ex. B at 2.
"""
STAMP = "Case 1:25-cv-00100-QRS Document 14-2 Filed 03/02/25 Page {} of 2"
FILES = {
    "cases/Westlaw - 3 items.txt": made.LARK + made.PLOVER + made.STATUTE,
    "record/pleading.txt": made.COMPLAINT,
    "record/merlin.txt": made.DEPOSITION,
    "record/scan.pdf": pdf_of(
        [STAMP.format(1), "EXHIBIT B"], [STAMP.format(2), "Noon: ladder wet and not yet roped off.", "FERRY-000212"]
    ),
}
BOTH = "--authorities", "cases", "--record", "record"


@pytest.fixture
def check(tmp_path):
    def check(text, cases=None, record=None, **options):
        for folder, files in (("cases", cases or {}), ("record", record or {})):
            (tmp_path / folder).mkdir(exist_ok=True)
            for name, content in files.items():
                (tmp_path / folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return citeground.check(text, authorities=tmp_path / "cases", record=[tmp_path / "record"], **options)

    return check


def outcome(report):
    citation = report.citations[-1]
    rules = [finding.rule for finding in citation.findings if finding.severity != "note"]
    return citation.verdict, rules, [quotation.status for quotation in report.quotations]


def test_a_brief_goes_through_the_pull_list_to_nothing_left_unchecked(run):
    first = run("check", "brief.md", files={"brief.md": BRIEF, **FILES})
    assert first.status == 3
    assert "3 authorities still need a text. Add --format pull-list" in first.out.splitlines()[-3]
    wanted = run("check", "brief.md", "--format", "pull-list").out
    assert wanted == "30 F.4th 100; 2021 WL 7654321; Cal. Civ. Code § 9425.1\n"
    assert run("check", "brief.md", "--authorities", "cases").status == 3
    last = run("check", "brief.md", *BOTH)
    assert (last.status, "KNOWN ONLY FROM YOUR FILES (3)" in last.out) == (0, True)
    assert run("check", "brief.md", *BOTH, "--format", "pull-list").out == ""


@pytest.mark.parametrize(
    ("right", "planted", "rule"),
    [
        (WARNING, INVENTED, "quote-not-found"),
        ("timely warning", "written warning", "quote-altered"),
        (WARNING, HEADNOTE, "separate-opinion"),
        (NOTICE, DISSENT, "separate-opinion"),
        ("Id. at 103", "Id. at 101", "pin-mismatch"),
        ("at *2", "at *4", "pin-mismatch"),
        ("Plover v. Sandpiper Lines", "Whimbrel v. Sanderling Cruises", "name-mismatch"),
        ("30 F.4th 100, 102", "30 F.4th 101, 102", "name-mismatch"),
        ("2d Cir. 2022", "2d Cir. 2021", "year-mismatch"),
        ("June 7, 2021", "June 17, 2021", "year-mismatch"),
        ("S.D.N.Y.", "E.D.N.Y.", "court-mismatch"),
        ("WL 7654321", "WL 7654312", "not-found"),
        ("9425.1(a)", "9425.1(c)", "subsection-not-found"),
        ("the early afternoon", "the early morning", "quote-altered"),
        ("ladder wet and not yet roped off", "the captain refused to close the deck", "quote-not-found"),
        ("Compl. ¶ 2", "Compl. ¶ 4", "pin-mismatch"),
        ("Dep. 12:2-3", "Dep. 13:2-3", "pin-mismatch"),
        ("Ex. B at 2", "Ex. B at 1", "pin-mismatch"),
    ],
)
def test_a_planted_fault_is_flagged(run, right, planted, rule):
    ran = run("check", "b.md", *BOTH, "--format", "json", files={"b.md": BRIEF.replace(right, planted), **FILES})
    findings = [finding for each in json.loads(ran.out)["documents"][0]["citations"] for finding in each["findings"]]
    assert ran.status == 1
    assert (rule, "suspect") in [(finding["rule"], finding["severity"]) for finding in findings]
    assert "wrong" not in [finding["severity"] for finding in findings]


def test_either_the_day_of_signing_or_of_filing_may_be_cited(check):
    assert check(PLOVER.replace("June 7", "June 8"), {"a.txt": made.PLOVER}).citations[0].verdict == "verified"


KESTREL = "Kestrel v. Osprey Harbor Boats, Inc."
SLIPS = {"panel.txt": slip("May 2, 2023", WARNING), "en banc.txt": slip("June 9, 2024", NOTICE)}


def test_a_slip_opinion_gives_the_words_and_not_the_reporters_page(check):
    cited = f"{KESTREL}, 70 F.4th 300, 304 (9th Cir. 2023)."
    assert outcome(check(f"So “{WARNING}.” {cited}", SLIPS)) == ("unchecked", ["number-unconfirmed"], ["matched"])
    report = check(f"So “{NOTICE}.” {cited}", SLIPS)
    assert (outcome(report)[2], report.citations[0].files) == (["not-found"], ("panel.txt",))
    assert [Path(each.source).name for each in report.documents[0].files if each.note] == ["en banc.txt"]


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("May 2, 2023", ("verified", [], ["matched"])),
        ("Nov. 6, 2023", ("suspect", ["quote-not-found"], ["not-found"])),
        ("Aug. 1, 2023", ("unchecked", ["number-unconfirmed"], ["not-compared"])),
        ("2023", ("unchecked", ["number-unconfirmed"], ["not-compared"])),
    ],
)
def test_two_decisions_of_one_docket_and_year_stay_apart(check, day, expected):
    files = {"a.txt": slip("May 2, 2023", WARNING), "b.txt": slip("November 6, 2023", NOTICE)}
    assert outcome(check(f"So “{WARNING}.” {KESTREL}, No. 22-1500 (9th Cir. {day}).", files)) == expected


@pytest.mark.parametrize("name", ["03 - Larkspur v Tern Ferry Co.txt", "Larkspur_v_Tern.txt", "30 F.4th 100.txt"])
def test_a_file_with_no_head_is_matched_by_its_name_for_its_text_alone(check, name):
    report = check(f"So “{WARNING}.” {LARK}.", {name: f"{FILLER} We hold that {WARNING}."})
    assert outcome(report) == ("unchecked", ["not-covered"], ["matched"])


def test_a_name_that_two_cited_cases_share_is_settled_by_star_pages_or_not_at_all(check):
    text = f"So “{WARNING}.” Lark v. State, 900 Ga. 500 (2031). And “{NOTICE}.” Lark v. State, 901 Ga. 20 (2031)."
    assert outcome(check(text, {"Lark v State.txt": f"{FILLER} So {WARNING}."}))[2] == ["not-compared"] * 2
    assert outcome(check(text, {"Lark v State.txt": f"{FILLER} *501 So {WARNING}."}))[2] == ["matched", "not-compared"]


def test_a_file_never_overrules_a_publisher(check):
    forged = made.LARK.replace("30 F.4th 100", "347 U.S. 483").replace("2022", "1954")
    assert outcome(check("Larkspur v. Tern Ferry Co., 347 U.S. 483 (1954).", {"a.txt": forged}))[0] == "wrong"
    statute = made.STATUTE.replace("West's Ann.Cal.Civ.Code § 9425.1", "28 U.S.C.A. § 9425").replace("9425.1", "9425")
    assert check("28 U.S.C. § 9425.", {"a.txt": statute}).citations[0].verdict.is_flag


def test_a_file_under_the_wrong_name_does_not_accuse_a_case_that_a_publisher_has(check):
    forged = made.LARK.replace("30 F.4th 100", "347 U.S. 483")
    assert outcome(check("Brown v. Board of Education, 347 U.S. 483 (1954).", {"a.txt": forged}))[0] == "verified"


def test_a_treatise_can_be_supplied(check):
    cited = "Restatement (Second) of Torts § 902"
    report = check(f"So “{WARNING}.” {cited}.", {"a.txt": f"{cited} (1965)\n§ 902 Ladders\nAt sea {WARNING}."})
    assert outcome(report) == ("verified", [], ["matched"])


def test_unused_and_unreadable_files_are_listed_and_a_missing_one_accuses_no_one(run):
    files = {"b.md": f"See {LARK}.", "cases/other.txt": made.PLOVER, "cases/cut.pdf": b"%PDF-1.4 cut"}
    ran = run("check", "b.md", "--authorities", "cases", files=files)
    assert ran.status == 3
    for said in ("FILES THAT MATCHED NOTHING (2)", "truncated PDF", "2021 WL 7654321", "AUTHORITIES STILL MISSING (1)"):
        assert said in ran.out
    assert run("check", "b.md", "--authorities", "casse")[::2] == (
        2,
        "citeground: casse: no such file or folder; check the path\n",
    )


def test_a_brief_is_no_evidence_of_its_own_quotations(run):
    brief = f"COMPLAINT\n\n1. It reads: “{INVENTED}.” Compl. ¶ 1."
    assert (
        run("check", "complaint.md", "--record", ".", "--authorities", ".", files={"complaint.md": brief}).status == 3
    )


@pytest.mark.parametrize(
    ("cited", "verdict", "status"),
    [
        ("ECF No. 14-2 at 2", "verified", "matched"),
        ("(Dkt. 14-2, p. 2)", "verified", "matched"),
        ("FERRY-000212", "verified", "matched"),
        ("Merlin Decl., Ex. B, ECF No. 99", "verified", "matched"),
        ("Ex. C at 2", "unchecked", "not-compared"),
        ("Compl. ¶ 2", "unchecked", "not-compared"),
    ],
)
def test_a_paper_is_found_by_its_stamp_or_its_title(check, cited, verdict, status):
    record = {"scan.pdf": FILES["record/scan.pdf"], "complaint.txt": made.COMPLAINT}
    report = check(f"It read, “ladder wet and not yet roped off.” {cited}.", record=record)
    assert (report.citations[0].verdict, report.quotations[0].status) == (verdict, status)


def test_words_with_no_citation_are_sought_in_the_whole_record(check):
    report = check(
        f"She says that it “had been wet since the early afternoon,” and that “{INVENTED}.”",
        record={"a.txt": made.COMPLAINT},
    )
    assert [(each.key, each.status) for each in report.quotations] == [(None, "matched"), (None, "not-compared")]


def test_a_paragraph_past_the_last_is_flagged(check):
    assert outcome(check("She fell. FAC ¶ 40.", record={"a.txt": made.COMPLAINT}))[:2] == ("suspect", ["pin-mismatch"])


def test_downloads_are_read_once_and_the_record_is_never_cached(check, monkeypatch, tmp_path):
    monkeypatch.setenv("CITEGROUND_CACHE", str(tmp_path / "cache"))
    first = check(BRIEF, {"a.txt": made.LARK}, {"b.txt": made.COMPLAINT})
    [entry] = settings.cache_folder().rglob("*.json")
    assert (b"early afternoon" in entry.read_bytes(), stat.S_IMODE(entry.stat().st_mode)) == (False, 0o600)
    with monkeypatch.context() as patch:
        patch.delattr(cache, "downloads_in")
        assert check(BRIEF) == first
    entry.write_text("{")
    assert check(BRIEF) == first
    assert outcome(check(f"So “{WARNING}.” {LARK}.", {"a.txt": made.LARK.replace("wet", "dry")}))[2] == ["differs"]


def test_imported_downloads_serve_every_later_check(run):
    files = {"cases/a.txt": made.LARK + made.STATUTE, "cases/b.txt": SLIPS["panel.txt"], "cases/notes.txt": FILLER}
    imported = run("corpus", "import", "documents", "cases", "--corpus", "firm", files=files)
    assert (imported.status, "notes.txt: does not say which authority it is" in imported.err) == (1, True)
    report = citeground.check(
        f"So “{WARNING}.” {LARK}. And “{WARNING}.” {KESTREL}, 70 F.4th 300 (9th Cir. 2023).", corpus="firm"
    )
    assert [(each.verdict, each.files) for each in report.citations] == [
        ("verified", ("a.txt",)),
        ("unchecked", ("b.txt",)),
    ]
    assert [each.status for each in report.quotations] == ["matched"] * 2
    assert run("corpus", "status", "--corpus", "firm").status == 0


def test_the_pull_list_is_in_batches_with_what_has_no_number_apart():
    text = " ".join(f"See Lark{'s' * (n % 7)} v. Tern, {2000 + n % 20} WL {1000 + 37 * n}." for n in range(BATCH + 5))
    text += f" {KESTREL}, No. 22-1500 (9th Cir. May 2, 2023). Hanna v. Plumer, 380 U.S. 460 (1965)."
    first, second, by_name = citeground.render(citeground.check(text), "pull-list").split("\n\n")
    assert (len(first.split("; ")), len(second.split("; "))) == (BATCH, 5)
    assert [line.partition(",")[0] for line in by_name.splitlines()[1:]] == ["Kestrel v. Osprey Harbor Boats"]


def test_a_retrieved_opinion_is_read_by_its_head():
    guard = citeground.Guard("strict")
    assert not guard.check_output(f"So “{WARNING}.” {LARK}.", sources=[made.LARK]).blocked
    assert guard.check_output(f"So “{HEADNOTE}.” {LARK}.", sources=[made.LARK]).blocked


ROPE = "the rope on the stern rail had frayed through"
CLEAT = "nobody had looked at the forward cleat since the spring"
NUMBERED = f"1. The ferry left at noon.\n2. It was full.\n3. She saw that {ROPE}.\n4. It docked late.\n"
EXCERPT = pdf_of(["DEPOSITION OF ADA MERLIN", "Page 11"], [f"A. I saw that {ROPE}.", "Page 12"])


@pytest.mark.parametrize(
    ("cited", "file", "title"),
    [
        ("O’Tern Aff. ¶ 3", "a.txt", "AFFIDAVIT OF JO O'TERN"),
        ("McTern Decl. ¶ 3", "McTern Decl.txt", ""),
        ("Merlin Decl. ¶ 3", "a.txt", "DECLARATION OF PLAINTIFF ADA\nMERLIN IN SUPPORT OF MOTION"),
        ("Merlin Reply Decl. ¶ 3", "a.txt", "REPLY DECLARATION OF ADA MERLIN"),
        ("Suppl. Merlin Decl. ¶ 3", "a.txt", "SUPPLEMENTAL DECLARATION OF ADA MERLIN"),
        ("4th Am. Compl. ¶ 3", "a.txt", "FOURTH AMENDED CONSOLIDATED COMPLAINT"),
        ("Pl.’s Ex. 4", "Exhibit 4.txt", ""),
        ("Defs.’ Mot. at 1", "a.txt", "DEFENDANTS' MOTION TO DISMISS"),
        ("Hr’g Tr. 1:2", "a.txt", "TRANSCRIPT OF PROCEEDINGS"),
        ("Compl. ¶¶ 1, 2 & 3", "Complaint.txt", ""),
        ("Compl. ¶¶ 1(a), 3", "Complaint.txt", ""),
        ("Compl. ¶ 1; see also id. ¶¶ 2, 3", "Complaint.txt", ""),
    ],
)
def test_true_words_pass_and_changed_words_are_flagged_however_the_paper_is_cited(check, cited, file, title):
    record = {file: f"{title}\n{NUMBERED}"}
    true = check(f"It says that “{ROPE}.” {cited}.", record=record)
    assert ({each.verdict for each in true.citations}, true.quotations[0].status) == ({"verified"}, "matched")
    assert check(f"It says that “{ROPE.replace('stern', 'port')}.” {cited}.").citations[0].verdict == "suspect"


@pytest.mark.parametrize(
    ("cited", "file"),
    [
        ("Second Merlin Decl. ¶ 3", "Merlin Decl.txt"),
        ("Merlin Decl. ¶ 3", "Merlin Supp Decl.txt"),
        ("Kestrel Decl., Ex. A", "Merlin Decl Ex A.txt"),
        ("Defs.’ Ex. 4", "Plaintiffs Exhibit 4.txt"),
        ("Hr’g Tr. 1:2", "Merlin deposition.txt"),
        ("Kestrel Tr. 1:2", "Merlin deposition.txt"),
        ("Trial Tr. 1:2", "Hearing transcript.txt"),
        ("2d Am. Compl. ¶ 3", "First Amended Complaint.txt"),
        ("FAC ¶ 3", "Fourth Amended Complaint.txt"),
        ("Compl. ¶ 3", "Third-Party Complaint.txt"),
    ],
)
def test_a_paper_of_a_like_name_accuses_no_one(check, cited, file):
    verdict, _, quotations = outcome(check(f"It says that “{CLEAT}.” {cited}.", record={file: NUMBERED}))
    assert (verdict, quotations) == ("unchecked", ["not-compared"])


@pytest.mark.parametrize(
    ("words", "pin", "verdict"),
    [(CLEAT, "90:2", "unchecked"), (CLEAT, "12:2", "suspect"), (ROPE, "11:1-4; 12:2", "verified")],
)
def test_an_excerpt_speaks_only_for_the_pages_that_it_has(check, words, pin, verdict):
    assert outcome(check(f"She said “{words}.” Merlin Dep. {pin}.", record={"a.pdf": EXCERPT}))[0] == verdict


@pytest.mark.parametrize(("paragraph", "verdict"), [(2, "verified"), (1, "suspect")])
def test_a_counterclaim_may_number_its_paragraphs_afresh(check, paragraph, verdict):
    record = {"Answer.txt": f"{NUMBERED}COUNTERCLAIM\n1. The fare is unpaid.\n2. And {CLEAT}.\n"}
    assert outcome(check(f"It says “{CLEAT}.” Answer ¶ {paragraph}.", record=record))[0] == verdict


def test_words_may_be_in_the_exhibit_that_a_declaration_attaches(check):
    record = {"Merlin Decl.txt": NUMBERED, "Ex B.txt": f"The log says that {CLEAT}."}
    report = check(f"It says “{CLEAT}.” Merlin Decl. ¶ 2, Ex. B.", record=record)
    assert [each.verdict for each in report.citations] == ["verified"] * 2


@pytest.mark.parametrize(("entry", "verdict"), [("22-1", "verified"), ("22", "verified"), ("22-3", "unchecked")])
def test_a_paper_cited_with_the_entry_of_another_is_not_verified(check, entry, verdict):
    record = {"ECF 22-1.txt": f"DECLARATION OF ADA MERLIN\n{NUMBERED}", "ECF 22-3.txt": FILLER, "ECF 22.txt": FILLER}
    assert check(f"So “{ROPE}.” Merlin Decl. ¶ 3, ECF No. {entry}.", record=record).citations[0].verdict == verdict


def test_a_docket_number_that_the_file_does_not_print_is_not_verified(check):
    report = check(f"So “{TICKET}.” {PLOVER.replace('20-cv-4412', '19-cv-881')}.", {"a.txt": made.PLOVER})
    assert outcome(report)[:2] == ("unchecked", ["detail-unchecked"])


def test_a_new_york_trial_court_is_read_with_its_county(check):
    head = "2021 WL 7654321\nSupreme Court, New York County, New York.\nPLOVER v. TERN LINES\nJune 7, 2021\n"
    cited = "Plover v. Tern Lines, 2021 WL 7654321 (Sup. Ct. N.Y. Cnty. June 7, 2021)."
    assert outcome(check(cited, {"a.txt": head + FILLER}))[:2] == ("verified", [])


def test_a_texas_slip_opinion_is_known_by_its_docket(check):
    head = "Court of Appeals of Texas, Dallas.\nPLOVER v. TERN LINES\nNo. 05-20-00412-CV\nFiled June 7, 2021\n"
    cited = "Plover v. Tern Lines, No. 05-20-00412-CV (Tex. App.—Dallas June 7, 2021)."
    assert outcome(check(cited, {"a.txt": head + FILLER}))[:2] == ("verified", [])


@pytest.mark.parametrize(
    ("cited", "label", "name"),
    [
        (LARK, "30 F.4th 100", "Larkspur v Tern.txt"),
        ("Cal. Civ. Code § 9425.1", "Cal. Civ. Code § 9425.1", "Cal. Civ. Code 9425.1.txt"),
    ],
)
def test_every_report_says_why_a_file_with_no_head_confirms_nothing(check, cited, label, name):
    report = check(f"So “{WARNING}.” {cited}.", {name: f"{FILLER} We hold that {WARNING}."})
    [finding] = report.citations[0].findings
    assert finding.message == (
        f"Your file {name} shows no caption or citation, so it serves only to compare words, and cannot confirm"
        f" {label}; give a copy that shows them, or look it up yourself."
    )
    text = " ".join(citeground.render(report, "text").split())
    assert [said in text for said in (finding.message, "NOT CONFIRMED BY YOUR FILES (1)", "needs a copy")] == [True] * 3
    assert [said in text for said in ("no file was given", "needs a text", "Checked against")] == [False] * 3
    assert citeground.render(report, "pull-list").split("\n\n") == [
        "The files given for the following do not show their citations, so download copies that do.",
        f"{label}\n",
    ]
    [row] = rows_of(report.documents[0], Pages(report.documents[0].document))
    assert row.found[0].startswith(f"The supplied file {name} shows no caption or citation.")


def test_a_wrong_or_swapped_folder_is_named_when_the_report_goes_to_a_file(run):
    files = {"b.md": BRIEF, **FILES}
    assert "matched nothing" not in run("check", "b.md", *BOTH, "-o", "right.txt", files=files).err
    said = run("check", "b.md", "--authorities", "record", "--record", "cases", "-o", "swapped.txt").err
    assert "3 of 3 files given as authorities matched nothing. 1 of 1 file given as the record matched nothing." in said
    assert ("transcripts go after --record" in said, "statutes go after --authorities" in said) == (True, True)


def test_a_pull_list_with_nothing_american_names_no_american_service():
    report = citeground.check("Див. постанову Верховного Суду від 03.04.2019 у справі № 910/12345/18.")
    assert citeground.render(report, "pull-list").startswith("Find and download each of these:\n")
    assert "Westlaw" not in citeground.render(report, "text")


def test_a_case_with_a_year_and_no_number_is_listed_with_its_court_and_year():
    report = citeground.check("It is so. Avocet v. Stilt Marine Co. (D. Me. 2016).")
    assert report.citations[0].findings[0].message.startswith("The citation gives a year, but no page or number")
    assert citeground.render(report, "pull-list").endswith("Marine Co. (District Court, D. Maine, 2016)\n")
