"""Find Case Law, through the checker, against a stand-in on loopback."""

import gzip
import threading
from datetime import date
from xml.sax.saxutils import quoteattr

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder

PARAGRAPH = "<paragraph><num>{}</num><content><p>{}</p></content></paragraph>".format
BODY = PARAGRAPH("1.", "The appeal fails.")
HART = "Hart v Lane [2019] UKSC 7"


def judgment(title="Hart v Lane", cite="", day="2019-03-04", header="", body=BODY):
    return f"""<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
        xmlns:uk="https://caselaw.nationalarchives.gov.uk/akn"><judgment name="judgment"><meta>
      <identification><FRBRWork>
        <FRBRthis value="https://caselaw.nationalarchives.gov.uk/id/d-0a1b2c3d-0000-4000-8000-000000000001"/>
        <FRBRdate date="2025-07-01T10:00:00" name="transform"/><FRBRdate date="{day}" name="judgment"/>
        <FRBRname value={quoteattr(title)}/>
      </FRBRWork></identification>
      <proprietary><uk:cite>{cite}</uk:cite></proprietary></meta>
      <header>{header}</header><judgmentBody><decision>{body}</decision></judgmentBody>
    </judgment></akomaNtoso>""".encode()


@pytest.fixture
def archive(serve):
    held = {}
    server = serve("FIND_CASE_LAW", lambda request: held.get(request.path.removesuffix("/data.xml")[1:]))
    server.held = held
    return server


@pytest.fixture
def check(tmp_path):
    return lambda text, **options: Checker(corpus=tmp_path, online=True).check(text, **options).citations[0]


@pytest.fixture
def held(tmp_path):
    def ask(question, key):
        with CorpusFolder(tmp_path).snapshot() as corpus:
            return getattr(corpus, question)(key)

    return ask


def rules(citation):
    return [finding.rule for finding in citation.findings]


def test_a_real_judgment_is_verified_and_kept(archive, check, held, data, tmp_path):
    archive.held["ewhc/ch/2023/257"] = gzip.decompress((data / "native/uk/ewhc-ch-2023-257.xml.gz").read_bytes())
    cited = "Devon & Somerset Fire Authority v Howell [2023] EWHC 257 (Ch)"
    assert check(cited).verdict == "verified"
    assert check("Devon and Somerset Fire and Rescue Authority v HMRC [2023] EWHC 257 (Ch)").verdict == "verified"
    other = check("Hart v Lane [2023] EWHC 257 (Ch)")
    assert (other.verdict, rules(other)) == ("suspect", ["name-mismatch"])
    assert "Howell" in other.findings[0].message
    assert rules(check(cited, as_of=date(2023, 2, 12))) == ["not-in-force"]
    assert Checker(corpus=tmp_path).check(cited).citations[0].verdict == "verified"
    assert archive.paths == ["/ewhc/ch/2023/257/data.xml"]

    [case] = held("cases", "uk:[2023] EWHC (Ch) 257")
    assert (case.court, case.decided) == ("ewhc-ch", date(2023, 2, 13))
    [text] = [text for text in held("texts", case.record) if text.kind == "opinion"]
    assert [number for _, number in text.pages] == ["", *map(str, range(1, 129)), ""]
    assert all(text.body.startswith(f"{number}. ", start) for start, number in text.pages if number)


@pytest.mark.parametrize(
    ("cited", "path"),
    [
        ("[2020] EWCA Civ 7", "ewca/civ/2020/7"),
        ("[2025] EWHC 1900 (KB)", "ewhc/kb/2025/1900"),
        ("[2019] UKUT 0012 (AAC)", "ukut/aac/2019/12"),
        ("[2022] EAT 1", "eat/2022/1"),
        ("[2024] EWCR 3", "ewcr/2024/3"),
        ("[2008] UKAIT 00025", "ukait/2008/25"),
        ("[2024] EWFC 12 (B)", "ewfc/b/2024/12"),
        ("[2024] EWCOP 40 (T2)", "ewcop/t2/2024/40"),
    ],
)
def test_each_court_is_found_at_its_address(archive, check, cited, path):
    archive.held[path] = judgment()
    assert check(f"Hart v Lane {cited}").verdict == "verified"


def test_a_law_report_beside_the_neutral_citation_is_not_confirmed_by_it(archive, check):
    archive.held["uksc/2019/7"] = judgment()
    checks = check("Hart v Lane [2022] AC 5, [2019] UKSC 7").checks
    assert (checks["existence"], checks["parallel"]) == ("passed", "not run: no source")


@pytest.mark.parametrize(
    "cited",
    ["[1932] AC 562", "[2019] CSIH 49", "[2005] UKHL 5", "[1995] EWCA Civ 5", "[2021] EWHC 90", "[2014] EWFC B12"],
)
def test_what_it_never_holds_is_not_asked(archive, check, cited):
    assert check(f"Hart v Lane {cited}").verdict == "unchecked"
    assert archive.requests == []


def test_only_the_address_is_sent(archive, check):
    check(f"Our client Quillon relies on {HART} at [4].")
    [request] = archive.requests
    assert (request.path, request.query, request.body) == ("/uksc/2019/7/data.xml", {}, b"")
    assert not any(word in str(request.headers) for word in ("Quillon", "Hart"))


def test_a_miss_is_remembered_and_accuses_nobody(archive, check, held):
    assert [check(HART).verdict, check(HART).verdict] == ["unchecked", "unchecked"]
    [miss] = held("misses", "uk:[2019] UKSC 7")
    assert (miss.name, miss.nearest, len(archive.requests)) == (None, None, 1)


def test_a_redirect_is_followed(archive, check):
    archive.held |= {"uksc/2019/7": (302, b"", {"Location": "/tna.abc/data.xml"}), "tna.abc": judgment()}
    assert check(HART).verdict == "verified"


def test_a_judgment_that_bears_another_citation_proves_nothing(archive, check):
    archive.held["uksc/2019/7"] = judgment(cite="[2019] UKSC 17")
    assert check(HART).verdict == "unchecked"


@pytest.mark.parametrize("day", ["1000-01-01", "2024-03-04", "unknown"])
def test_an_unlikely_date_is_not_held_against_the_citation(archive, check, day):
    archive.held["uksc/2019/7"] = judgment(day=day)
    assert check(HART, as_of=date(2020, 1, 1)).verdict == "verified"


def test_a_judgment_held_only_as_a_pdf_has_no_text(archive, check, held):
    archive.held["uksc/2019/7"] = judgment(body="<p/>")
    assert check(HART).verdict == "verified"
    assert held("texts", "fcl:uksc/2019/7") == []


def test_quoted_numbers_and_footnotes_are_no_paragraphs(archive, check, held):
    quoted = f"<embeddedStructure>{PARAGRAPH('45.', 'Quoted.')}</embeddedStructure>"
    note = "One<authorialNote><p>A note.</p></authorialNote> <i>t</i>wo."
    body = PARAGRAPH("1.", note) + f"<level>{quoted}</level>" + PARAGRAPH("2.", "Last.")
    archive.held["uksc/2019/7"] = judgment(body=body)
    check(HART)
    [text] = [text for text in held("texts", "fcl:uksc/2019/7") if text.kind == "opinion"]
    assert text.body == "1. One two.\n45. Quoted.\n2. Last.\nA note."
    assert text.pages == ((0, "1"), (24, "2"), (33, ""))


SSHD = "Secretary of State for the Home Department"


@pytest.mark.parametrize(
    ("cited", "title", "verdict"),
    [
        ("R (Hart) v The Prime Minister", "Hart, R (on the application of) v The Prime Minister", "verified"),
        ("R (Hart) v SSHD", f"R (on the application of Hart) (Appellant) v {SSHD} (Respondent)", "verified"),
        (
            "R (on the application of Hart) v Home Secretary",
            f"Hart & Ors, R (on the application of) v {SSHD}",
            "verified",
        ),
        ("R (Hart) v Lane LBC", "The King (on the application of Hart) v London Borough of Lane", "unchecked"),
        ("R (Hart) v SSHD (No 2)", f"R on the application of Hart v {SSHD} (Rev1)", "verified"),
        (f"R (AAA) v {SSHD}", f"R (on the application of AAA (Syria) and others) v {SSHD}", "verified"),
        ("ZH (Utopia) v SSHD", f"ZH (Utopia) v {SSHD}", "verified"),
        ("R v Hart", "Hart, R. v", "verified"),
        ("R v Hart", "Rex v Jonathan Hart & Anor", "verified"),
        ("Regina v Hart", "R v Hart", "verified"),
        ("Hart v Revenue and Customs Commissioners", "Hart v HMRC", "verified"),
        ("HMRC v Hart", "Revenue & Customs v Hart", "verified"),
        ("Hart v Lane", "JONATHAN HART -v- LANE HOLDINGS LIMITED", "verified"),
        ("Re Hart Ltd", "Hart Ltd, Re", "verified"),
        ("Re B", "B (A Child), Re", "verified"),
        ("Re B (A Child)", "In the matter of B (A Child)", "verified"),
        ("Re B (Care: Threshold)", "B (Children), Re", "verified"),
        ("PJS v Lane Newspapers Ltd", "PJS (Appellant) v Lane Newspapers Ltd (Respondent)", "verified"),
        ("Re X (A Child)", "A Local Authority v Mother & Ors", "unchecked"),
        ("Re X (A Child)", "B (A Child), Re", "unchecked"),
        ("R (on the application of Quill) v SSHD", f"R (on the application of Hart) v {SSHD}", "suspect"),
        ("Quill & Ors v HMRC", "Hart & Ors v HMRC", "suspect"),
        ("R (Quill) v DPP", "R (Hart) v DPP", "suspect"),
        ("It was upheld by the Court of Appeal", "Hart v Lane", "verified"),
        ("R v Quill", "Hart, R. v", "suspect"),
    ],
)
def test_names_are_compared_as_british_lawyers_write_them(archive, check, cited, title, verdict):
    archive.held["uksc/2019/7"] = judgment(title)
    assert check(f"{cited} [2019] UKSC 7").verdict == verdict


def test_a_family_case_may_be_reported_under_another_name(archive, check):
    archive.held["ewfc/2019/7"] = judgment("Loamshire County Council v M")
    assert check("Re X (Children) [2019] EWFC 7").verdict == "unchecked"


def test_a_joined_appeal_is_known_by_its_own_parties(archive, check):
    parties = [("Hart", "appellant"), ("Lane", "respondent"), ("Quill", "appellant"), ("Marsh", "respondent")]
    header = "".join(f'<p><party as="#{role}">{name}</party></p>' for name, role in parties)
    archive.held["uksc/2019/7"] = judgment(header=header)
    assert check("Quill v Marsh [2019] UKSC 7").verdict == "verified"


@pytest.mark.parametrize(
    "failure",
    [
        pytest.param((429, b"", {}), id="too many requests"),
        pytest.param((500, b"<html>Sorry</html>", {}), id="a citation that two judgments share"),
        pytest.param(b"<!DOCTYPE html><html><p>Down for maintenance", id="an HTML page"),
        pytest.param(b"<html><p>Down for maintenance</p></html>", id="a well-formed page"),
        pytest.param(judgment()[:-40], id="cut short"),
        pytest.param(b'<!DOCTYPE a [<!ENTITY e "x">]>' + judgment(), id="a DTD"),
        pytest.param(judgment(body="<level>" * 5000 + "</level>" * 5000), id="nested without end"),
    ],
)
def test_a_failure_is_reported_and_not_kept(archive, check, failure):
    archive.held["uksc/2019/7"] = failure
    failed = check(HART)
    assert (failed.verdict, rules(failed)) == ("unchecked", ["lookup-failed"])
    archive.held["uksc/2019/7"] = judgment()
    assert check(HART).verdict == "verified"


def test_one_failure_leaves_the_other_results_whole(archive, tmp_path):
    archive.held |= {"uksc/2019/6": b"<html/>", "uksc/2019/7": judgment()}
    report = Checker(corpus=tmp_path, online=True).check(f"Quill v Marsh [2019] UKSC 6. See {HART}.")
    assert [citation.verdict for citation in report.citations] == ["unchecked", "verified"]


def test_a_time_out_is_reported_and_not_kept(serve, check, monkeypatch):
    awake = threading.Event()
    serve("FIND_CASE_LAW", lambda _: awake.wait(30) and judgment())
    monkeypatch.setenv("CITEGROUND_TIMEOUT", "0.1")
    assert rules(check(HART)) == ["lookup-failed"]
    monkeypatch.delenv("CITEGROUND_TIMEOUT")
    awake.set()
    assert check(HART).verdict == "verified"


def test_a_long_list_is_asked_within_the_limit(archive, check, waits):
    check("; ".join(f"[2019] EWCA Civ {number}" for number in range(1, 102)))
    assert (len(archive.requests), waits) == (101, [60])
