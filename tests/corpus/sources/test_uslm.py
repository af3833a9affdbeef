import gzip
import zipfile
from datetime import date

import pytest

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.corpus.sync.importing import import_files
from citeground.model.errors import CorpusError

USLM_1, USLM_2 = "http://xml.house.gov/schemas/uslm/1.0", "http://schemas.gpo.gov/xml/uslm"


@pytest.fixture
def corpus(tmp_path):
    return tmp_path / "corpus"


def imported(corpus, *paths, as_of=None):
    rejects = []
    folder = CorpusFolder(corpus, will_be_written=True)
    counts = import_files("uslm", paths, folder, reject=lambda *reject: rejects.append(reject), as_of=as_of)
    return counts, rejects


def checked(corpus, text, as_of=date(2026, 8, 1)):
    citation = Checker(corpus=corpus).check(text, as_of=as_of).citations[0]
    return citation.verdict, [finding.rule for finding in citation.findings if finding.rule != "stale-source"]


def store(corpus):
    return CorpusFolder(corpus).store("us-code")


def section(number, body="<content>Widgets shall be round.</content>"):
    return f'<section identifier="/us/usc/t9/s{number}"><num value="{number}">§ {number}.</num>{body}</section>'


def toc(*numbers):
    rows = "".join(f"<tocItem><column>{number}.</column><column>Widgets</column></tocItem>" for number in numbers)
    return f"<toc><layout>{rows}</layout></toc>"


def document(body, number="9", created="2026-03-01", namespace=USLM_1):
    meta = f"<meta><docNumber>{number}</docNumber><created>{created}</created></meta>"
    return f'<uscDoc xmlns="{namespace}">{meta}{body}</uscDoc>'


def title(sections, chapters=(1,), listed=(), **meta):
    chapter = f'<chapter><num value="1"/>{toc(*listed)}{sections}</chapter>'
    return document(f"<main><title>{toc(*chapters)}{chapter}</title></main>", **meta)


@pytest.fixture
def saved(tmp_path):
    def save(xml, name="usc09.xml"):
        (tmp_path / name).write_text(xml, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "number", "provisions", "texts", "completeness", "as_of"),
    [
        ("usc01_uslm1", 1, 39, 39, "complete", date(2016, 4, 27)),
        ("usc01_uslm2", 1, 39, 39, "complete", date(2023, 6, 29)),
        ("usc16_slice_uslm1", 16, 178, 38, "partial", date(2026, 7, 16)),
    ],
)
def test_the_publishers_samples_import(data, corpus, name, number, provisions, texts, completeness, as_of):
    counts, rejects = imported(corpus, data / f"native/uslm/{name}.xml.gz")
    assert (counts["provision"], counts["text"], rejects) == (provisions, texts, [])
    [coverage] = store(corpus).coverages(f"us:{number} U.S.C. §")
    assert (coverage.completeness, coverage.source.as_of) == (completeness, as_of)


def test_a_slice_dates_its_repeals_and_accuses_nothing_that_it_lacks(data, corpus):
    imported(corpus, data / "native/uslm/usc16_slice_uslm1.xml.gz")
    assert checked(corpus, "16 U.S.C. § 1531") == ("verified", [])
    assert checked(corpus, "16 U.S.C. § 1a-1") == ("suspect", ["not-in-force"])
    # It had not yet been repealed, but the note of its repeal does not say since when it was law.
    assert checked(corpus, "16 U.S.C. § 1a-1", date(2010, 1, 1)) == ("unchecked", ["detail-unchecked"])
    assert store(corpus).provisions("us:16 U.S.C. § 19cc")[0].periods[0].ended_by == "omitted"


def test_both_namespaces_give_a_real_section_the_same_outline(data, tmp_path):
    outlines = []
    for name in ("usc01_uslm1", "usc01_uslm2"):
        imported(tmp_path / name, data / f"native/uslm/{name}.xml.gz")
        [text] = store(tmp_path / name).texts("us:1 U.S.C. § 112b")
        outlines.append([line.split()[0] for line in text.body.splitlines()][:9])
    assert outlines == [["§", "(a)", "(b)", "(c)", "(d)(1)", "(A)", "(B)", "(2)", "(e)(1)"]] * 2


@pytest.mark.parametrize("namespace", [USLM_1, USLM_2])
def test_a_text_keeps_its_labels_and_loses_its_notes(corpus, saved, namespace):
    body = f"""<heading> Widgets</heading><subsection><num>(a)</num><paragraph><num>(1)</num>
        <chapeau>A <i>wid</i>get,<ref class="footnoteRef">1</ref><note>So in original.</note> if
        sold—</chapeau><subparagraph><num>(A)</num><content>is round; and</content></subparagraph>
        <continuation>is taxed.</continuation></paragraph></subsection><sourceCredit>(Added.)</sourceCredit>
        <notes><note><quotedContent>{section(77)}</quotedContent></note></notes>"""
    imported(corpus, saved(title(section("1–1", body) + f"<notes>{section(78)}</notes>", namespace=namespace)))
    [text] = store(corpus).texts("us:9 U.S.C. § 1-1")
    assert text.body == "§ 1–1. Widgets\n(a)(1) A widget, if sold—\n(A) is round; and\nis taxed."
    assert store(corpus).numbers("us:9 U.S.C. §") == {"1-1"}


@pytest.mark.parametrize(
    ("attributes", "ended_by"),
    [
        ('status="operational"', None),
        ('status="inEffect"', None),
        ('status="unknown"', None),
        ('status="crossReference"', None),
        ('status="repealed" partial="true"', None),
        ('status="hadItsEffect"', "had its effect"),
        ('inEffect="false"', "not in effect"),
    ],
)
def test_only_a_status_that_ends_a_section_ends_it(corpus, saved, attributes, ended_by):
    imported(corpus, saved(title(section(501).replace("<section", f"<section {attributes}"), namespace=USLM_2)))
    [provision] = store(corpus).provisions("us:9 U.S.C. § 501")
    assert [period.ended_by for period in provision.periods] == [ended_by]


def test_a_new_section_verifies_and_a_stub_of_several_does_not(corpus, saved):
    stub = """<section status="repealed" identifier="/us/usc/t9/s601 /us/usc/t9/s603...605">
        <heading>Repealed. Pub. L. 119–99, Feb. 2, 2026</heading></section>"""
    assert imported(corpus, saved(title(section(501) + stub)))[0] == {"provision": 5, "text": 1, "coverage": 1}
    assert checked(corpus, "9 U.S.C. § 501") == ("verified", [])
    assert checked(corpus, "9 U.S.C. § 604") == ("suspect", ["not-in-force"])
    assert checked(corpus, "9 U.S.C. § 602") == ("suspect", ["not-found"])


@pytest.mark.parametrize(
    ("contents", "completeness"),
    [
        ({"listed": range(1, 201)}, "complete"),
        ({"listed": range(1, 202)}, "near-complete"),
        ({"listed": range(1, 300)}, "partial"),
        ({"chapters": (1, 2)}, "partial"),
        ({"chapters": ("Subtitle A", "Subtitle B")}, "partial"),
        ({"chapters": ()}, "partial"),
    ],
)
def test_a_title_is_complete_only_if_it_holds_what_its_tables_list(corpus, saved, contents, completeness):
    imported(corpus, saved(title("".join(map(section, range(1, 201))), **contents)))
    assert [claim.completeness for claim in store(corpus).coverages("us:9 U.S.C. §")] == [completeness]


def test_a_release_replaces_an_older_one_and_never_a_newer(corpus, saved):
    old, new = saved(title(section(1), created="2026-01-01"), "old.xml"), saved(title(section(2)), "new.xml")
    for paths in ([new, old], [old]):
        [(place, cause)] = imported(corpus, *paths)[1]
        assert (place, "keeps that of 2026-03-01" in cause) == (str(old), True)
    assert store(corpus).numbers("us:9 U.S.C. §") == {"2"}
    imported(corpus, saved(title(section(3), created="2026-04-01")))
    assert store(corpus).numbers("us:9 U.S.C. §") == {"3"}


def test_a_slice_does_not_replace_the_whole(corpus, saved):
    imported(corpus, saved(title(section(1) + section(2))))
    imported(corpus, saved(title(section(1), chapters=(1, 2), created="2026-04-01")))
    assert store(corpus).numbers("us:9 U.S.C. §") == {"1", "2"}


def test_the_publishers_zip_gives_titles_appendices_and_rules(corpus, tmp_path, caplog):
    def rule(words):
        return f'<courtRule><num value="1">Rule 1.</num><content>{words}</content></courtRule>'

    appendix = f"""<appendix><compiledAct><section identifier="/us/usc/t28a/pl/91/1/s4"><num value="4"/>Four.</section>
        </compiledAct><courtRules><heading>FEDERAL RULES OF CIVIL PROCEDURE</heading>{rule("Main.")}
        <level><heading>SUPPLEMENTAL RULES</heading>{rule("Other.")}</level></courtRules></appendix>"""
    with zipfile.ZipFile(tmp_path / "xml_uscAll@119-99.zip", "w") as archive:
        archive.writestr("usc09.xml", title(section(1)))
        archive.writestr("usc28a.xml", document(appendix, number="28a"))
        archive.writestr("__MACOSX/._usc09.xml", "\0")
    assert imported(corpus, tmp_path)[0]["provision"] == 3
    assert [text.body for text in store(corpus).texts("us:Fed. R. Civ. P. 1")] == ["Rule 1. Main."]
    assert "left out 1 " in caplog.text
    assert checked(corpus, "28 U.S.C. app. § 4") == ("verified", [])
    assert checked(corpus, "28 U.S.C. app. § 5") == ("unchecked", ["not-covered"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (('<!DOCTYPE uscDoc [<!ENTITY a "b">]>' + title(section(1, "&a;"))).encode(), "DOCTYPE"),
        (b"<html>Not found</html>", "its root is html"),
        (title(section(1, "<p>" * 999)).encode(), "nested too deeply"),
        (title(section(1)).encode()[:-20], "line 1"),
        (gzip.compress(title(section(1)).encode())[:-20], "cut short"),
        (title(section(1), created="").encode(), "--as-of"),
        (title("").encode(), "no sections"),
    ],
)
def test_a_file_that_cannot_be_read_stops_the_whole_import(corpus, saved, tmp_path, content, cause):
    (tmp_path / "bad.xml").write_bytes(content)
    with pytest.raises(CorpusError, match=f"bad.xml: .*{cause}"):
        imported(corpus, saved(title(section(1))), tmp_path / "bad.xml")
    assert store(corpus).parts() == []
