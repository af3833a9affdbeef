"""Cellar, through the checker, against a stand-in on loopback that runs the SPARQL query for real."""

import gzip
import threading
from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from rdflib import Graph, Literal, Namespace, URIRef

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.documents.limits import MAX_MARKUP_BYTES

CDM = Namespace("http://publications.europa.eu/ontology/cdm#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")
LANGUAGE = Namespace("http://publications.europa.eu/resource/authority/language/")
ACT, CITED, AMENDMENT = "32010R0777", "Regulation (EU) No 777/2010", "32015R0888"
CONSOLIDATED = "02010R0777-20160101"


class StandIn:
    def __init__(self):
        self.graph, self.zips, self.pages, self.failure, self.no_text = Graph(), {}, {}, {}, 404

    def work(self, celex, starts=(), ends=(), in_force=None, title=None, **links):
        work = URIRef(f"urn:{celex}")
        self.graph.add((work, CDM.resource_legal_id_celex, Literal(celex, datatype=XSD.string)))
        for name, days in (("entry-into-force", starts), ("end-of-validity", ends)):
            for day in days:
                self.graph.add((work, CDM[f"resource_legal_date_{name}"], Literal(day, datatype=XSD.date)))
        if in_force is not None:
            self.graph.add((work, CDM["resource_legal_in-force"], Literal(in_force)))
        for language, words in (("DEU", "Die Verordnung"), ("ENG", title)) if title else ():
            expression = URIRef(f"{work}.{language}")
            self.graph.add((expression, CDM.expression_belongs_to_work, work))
            self.graph.add((expression, CDM.expression_uses_language, LANGUAGE[language]))
            self.graph.add((expression, CDM.expression_title, Literal(words)))
        for verb, other in links.items():
            subject = "act_consolidated" if verb == "based_on" else "resource_legal"
            self.graph.add((work, CDM[f"{subject}_{verb}_resource_legal"], URIRef(f"urn:{other}")))

    def __call__(self, request):
        _, area, form, name = request.path.split("/")
        if area in self.failure:
            return self.failure[area]
        if request.path == "/webapi/rdf/sparql":
            return self.graph.query(request.query["query"]).serialize(format="json")
        if area == "item":
            return getattr(self, form)[name]
        form = "zips" if request.headers["accept"] == "application/zip;mtype=fmx4" else "pages"
        if name in getattr(self, form) and request.headers["accept-language"] == "eng":
            return 303, b"", {"Location": f"/item/{form}/{name}"}
        return self.no_text, b"no content of the requested type", {}


def zipped(*members, method=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", method) as archive:
        archive.writestr("L_1.doc.xml", "<DOC/>")
        archive.writestr("L_1.tif", b"II*")
        for number, member in enumerate(members):
            archive.writestr(f"L_1.{number}.xml", member)
    return data.getvalue()


def article(number, words="Widgets shall be round."):
    return f"<ARTICLE><TI.ART>Article\u00a0{number}</TI.ART><ALINEA>{words}</ALINEA></ARTICLE>"


def act(*articles):
    return f"<ACT><ENACTING.TERMS><DIVISION>{''.join(articles)}</DIVISION></ENACTING.TERMS></ACT>"


def consolidated(*articles):
    family = f"<FAM.COMP><MOD.ACT><BIB.DATA><NO.CELEX>{AMENDMENT}</NO.CELEX></BIB.DATA></MOD.ACT></FAM.COMP>"
    return f"<CONS.ACT><CONS.DOC>{family}<ENACTING.TERMS>{''.join(articles)}</ENACTING.TERMS></CONS.DOC></CONS.ACT>"


def changed(action, xml):
    opening = f'<?CLG.MDFO ID="O1" IDREF="C1" ACTION="{action}" ACTIVE.DOC="{AMENDMENT}"?>'
    return f'{opening}{xml}<?CLG.MDFC ID="C1" IDREF="O1"?>'


@pytest.fixture
def cellar(serve):
    """It holds one act of four articles, never amended."""
    stand_in = StandIn()
    stand_in.server = serve("CELLAR", stand_in)
    stand_in.work(ACT, ["2012-01-01", "2010-09-01"], title="Regulation on\u00a0widgets")
    stand_in.zips[ACT] = zipped(act(*map(article, range(1, 5))))
    return stand_in


@pytest.fixture
def amended(cellar):
    cellar.work(AMENDMENT, ["2015-06-01", "2016-01-01"], amends=ACT)
    cellar.work(CONSOLIDATED, based_on=ACT)
    second = article(2, f"Widgets shall be {changed('DELETED', 'round')}{changed('INSERTED', 'square')}.")
    text = consolidated(article(1), second, changed("INSERTED", article("2a")), changed("DELETED", article(3)))
    cellar.zips[CONSOLIDATED] = zipped(text)
    return cellar


@pytest.fixture
def check(tmp_path):
    return lambda text, **options: Checker(corpus=tmp_path, online=True).check(text, **options).citations[0]


@pytest.fixture
def outcome(check):
    def of(number, **options):
        citation = check(f"Article {number} of {CITED}", **options)
        return citation.verdict, *(finding.rule for finding in citation.findings)

    return of


@pytest.fixture
def held(tmp_path):
    def ask(question, key):
        with CorpusFolder(tmp_path).snapshot() as corpus:
            return getattr(corpus, question)(key)

    return ask


def test_the_real_gdpr_is_read_whole_and_kept(cellar, check, held, data):
    cellar.work("32016R0679", ["2016-05-24", "2018-05-25"], ["9999-12-31"], in_force=True)
    cellar.zips["32016R0679"] = zipped(gzip.decompress((data / "native/eurlex/gdpr.fmx.xml.gz").read_bytes()))
    cited = check("Article 17 GDPR")
    assert (cited.verdict, cited.findings, cited.authority.source_date) == ("verified", (), date.today())
    assert [check(f"Article {number} GDPR").verdict for number in (99, 100, "17a")] == ["verified", "wrong", "wrong"]
    assert check("Article 17 GDPR", as_of=date(2016, 5, 23)).verdict == "wrong"
    assert check("Article 17 GDPR", as_of=date(2017, 1, 1)).verdict == "verified"
    assert len(cellar.server.requests) == 3
    texts = [text for number in range(1, 100) for text in held("texts", f"eu:32016R0679/{number}")]
    assert len(texts) == 99
    assert all(text.source.may_accuse and "OJ L" not in text.body for text in texts)
    assert texts[3].body.splitlines()[2].startswith("(1) ‘personal data’ ")
    assert texts[16].body.splitlines()[1].startswith("1. The ")


def test_an_act_that_was_never_amended_has_no_other_articles(cellar, check, outcome):
    assert check(CITED).authority.name == "Regulation on widgets"
    assert [outcome(4), outcome("2a"), outcome(5)] == [("verified",), ("wrong", "not-found"), ("wrong", "not-found")]


def test_an_inserted_article_is_law_from_its_amendment(amended, outcome):
    assert outcome("2a") == outcome("2a", as_of=date(2015, 6, 1)) == ("verified",)
    assert outcome("2a", as_of=date(2015, 5, 31)) == ("wrong", "not-in-force")


@pytest.mark.parametrize("number", [3, 4], ids=["marked as deleted", "dropped"])
def test_a_deleted_article_is_doubted_only_today(amended, outcome, number):
    assert outcome(number) == ("suspect", "not-in-force")
    assert outcome(number, as_of=date(2012, 1, 1))[0] == "unchecked"


def test_in_an_amended_act_only_a_number_past_the_last_is_wrong(amended, outcome):
    assert [outcome("1a"), outcome(9)] == [("suspect", "not-found"), ("wrong", "not-found")]


def test_an_amendment_not_yet_consolidated_may_have_added_any_article(amended, outcome, held):
    amended.work("32024R0999", ["2024-05-01"], amends=ACT)
    assert outcome(9) == ("suspect", "not-found")
    assert not any(text.source.may_accuse for text in held("texts", f"eu:{ACT}/1"))


def test_the_original_of_an_amended_act_accuses_nothing(amended, outcome):
    del amended.zips[CONSOLIDATED]
    assert [outcome(1)[0], outcome("2a")[0], outcome(9)[0]] == ["verified", "unchecked", "unchecked"]


def test_an_article_that_does_not_yet_apply_is_known(amended, outcome):
    coming = f"02010R0777-{date.today().year + 2}0101"
    amended.work(coming, based_on=ACT)
    amended.zips[coming] = zipped(consolidated(article(1), changed("INSERTED", article(5))))
    assert outcome(5) == outcome(2) == ("verified",)


def test_each_wording_has_its_period(amended, check, held):
    check(CITED)
    wordings = {(text.body, text.period.start, text.period.end) for text in held("texts", f"eu:{ACT}/2")}
    assert wordings == {
        ("Widgets shall be round.", None, date(2015, 6, 1)),
        ("Widgets shall be square.", date(2016, 1, 1), None),
    }
    assert [(text.period.start, text.period.end) for text in held("texts", f"eu:{ACT}/1")] == [(None, None)]


@pytest.mark.parametrize(
    "members",
    [
        pytest.param([act(article(1, f"Insert: <QUOT.S>{article(19)}</QUOT.S>"))], id="of another act"),
        pytest.param([act(article(1)), f"<ANNEX><CONTENTS>{article(19)}</CONTENTS></ANNEX>"], id="of an annex"),
    ],
)
def test_an_article_that_it_only_carries_is_neither_verified_nor_accused(cellar, outcome, members):
    cellar.zips[ACT] = zipped(*members)
    assert [outcome(1)[0], outcome(19)[0]] == ["verified", "unchecked"]


def test_a_repealed_act_was_law_through_its_last_day(cellar, check, outcome):
    cellar.work(ACT, ends=["2014-01-01", "2018-05-24"], in_force=False)
    cellar.work("32016R0555", repeals=ACT)
    assert outcome(1, as_of=date(2018, 5, 24)) == ("verified",)
    assert outcome(1, as_of=date(2018, 5, 25)) == ("suspect", "not-in-force")
    assert "repealed by Regulation (EU) 2016/555" in check(CITED).findings[0].message


def test_the_lapse_of_a_part_does_not_end_the_act(cellar, outcome):
    cellar.work(ACT, ends=["2014-01-01"], in_force=True)
    assert outcome(1) == ("verified",)


def test_an_unknown_start_is_not_replaced_by_the_day_of_application(cellar, outcome):
    cellar.work(ACT, starts=["1001-01-01"])
    assert outcome(1, as_of=date(2010, 8, 1)) == ("verified",)


OLD_PAGE = b"""<html><head><title>Article 7</title></head><body><div id="TexteOnly"><p>Whereas Article 9 applies;</p>
<p>Article 1</p><p>Widgets shall
be <i>r</i>ound.</p><p>CHAPTER II</p><p>Final matters</p><p>Article 2</p><p>It is addressed to all.</p>
<p>Done at Brussels.</p><p>ANNEX</p><p>Article 1</p></div></body></html>"""


@pytest.mark.parametrize("status", [404, 406, 300])
def test_an_act_without_formex_is_read_from_its_page(cellar, outcome, held, status):
    cellar.zips, cellar.pages, cellar.no_text = {}, {ACT: OLD_PAGE}, status
    assert [outcome(2), outcome(9)] == [("verified",), ("suspect", "not-found")]
    [text] = held("texts", f"eu:{ACT}/1")
    assert (text.body, text.source.may_accuse) == ("Widgets shall be round.", False)


def test_an_act_with_no_text_is_still_known(cellar, check, outcome):
    cellar.zips = {}
    assert (check(CITED).verdict, outcome(1)[0]) == ("verified", "unchecked")


def test_a_miss_is_remembered_and_accuses_nobody(cellar, check, held):
    assert [check("Article 3 of Directive 2011/999/EU").verdict for _ in range(2)] == ["unchecked"] * 2
    assert (len(held("misses", "eu:32011L0999")), len(cellar.server.requests)) == (1, 1)


def test_treaties_and_cases_are_not_asked(cellar, check):
    check("Article 267 TFEU; Case C-131/12; Article 5 of this Regulation")
    assert cellar.server.requests == []


@pytest.mark.parametrize("area", ["webapi", "resource"])
@pytest.mark.parametrize(
    "failure",
    [(429, b"", {}), (503, b"", {}), b"<!DOCTYPE html><html><p>Down for maintenance", (202, b"", {})],
    ids=["too many requests", "unavailable", "an HTML page", "empty"],
)
def test_a_failure_is_reported_and_not_kept(cellar, outcome, area, failure):
    cellar.failure = {area: failure}
    assert outcome(1) == ("unchecked", "lookup-failed")
    cellar.failure = {}
    assert outcome(1) == ("verified",)


@pytest.mark.parametrize("failure", [None, (200, {"results": {"bindings": []}}, {"X-SQL-State": "S1TAT"})])
def test_a_missing_or_unfinished_query_is_no_miss(cellar, outcome, failure):
    cellar.failure = {"webapi": failure}
    assert outcome(1) == ("unchecked", "lookup-failed")


def test_an_error_page_is_not_taken_for_an_old_act(cellar, outcome):
    cellar.zips, cellar.pages = {}, {ACT: b"<html><p>Down for maintenance"}
    assert outcome(1) == ("unchecked", "lookup-failed")


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: zipped(*[act(article(1, " " * (MAX_MARKUP_BYTES // 2)))] * 2), id="a bomb"),
        pytest.param(lambda: zipped(act(article(1)), method=ZIP_BZIP2), id="an unbounded method"),
        pytest.param(lambda: zipped('<!DOCTYPE a [<!ENTITY e "x">]>' + act(article(1))), id="a DTD"),
        pytest.param(lambda: zipped(act(article(1)))[:-30], id="cut short"),
    ],
)
def test_a_hostile_or_broken_zip_is_refused(cellar, outcome, make):
    cellar.zips[ACT] = make()
    assert outcome(1) == ("unchecked", "lookup-failed")


def test_a_time_out_is_reported_and_not_kept(cellar, outcome, monkeypatch):
    awake = threading.Event()
    cellar.server.respond = lambda _: awake.wait(30)
    monkeypatch.setenv("CITEGROUND_TIMEOUT", "0.1")
    assert outcome(1) == ("unchecked", "lookup-failed")
    monkeypatch.delenv("CITEGROUND_TIMEOUT")
    awake.set()
    cellar.server.respond = cellar
    assert outcome(1) == ("verified",)
