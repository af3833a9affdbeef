import pytest

import citeground
from citeground.corpus.sources.courtlistener.spelling import citation_spellings, docket_as_filed
from citeground.jurisdictions.us.courts import court_by_id
from tests.publishers import TOKEN, CourtListener, cluster, search_hit

SPELLINGS = {
    "2016-NMSC-027": ["2016-NMSC-027", "2016 -NMSC- 27"],
    "2005-NMCA-178": ["2005-NMCA-178"],
    "T.C. Memo. 2019-12": ["T.C. Memo. 2019-12"],
    "T.C. Summary Opinion 2002-43": ["T.C. Summary Opinion 2002-43"],
    "2020 NY Slip Op 01234": ["2020 NY Slip Op 01234", "2020 NY Slip Op 1234"],
    "2017-Ohio-5699": ["2017 Ohio 5699"],
    "925 F.3d 1291": ["925 F.3d 1291"],
}


@pytest.mark.parametrize(("cited", "sent"), SPELLINGS.items())
def test_a_citation_is_sent_as_courtlisteners_parser_reads_it(cited, sent):
    assert citation_spellings(citeground.extract(f"Lark v. Tern, {cited}.")[0].key) == sent


def test_a_tax_court_memorandum_is_found(serve, monkeypatch, tmp_path):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    held = "2019 T.C. Memo. 12"
    serve("COURTLISTENER", CourtListener({held: [cluster(1, "Lark v. Commissioner", "2019-02-27", held)]}))
    report = citeground.check("Lark v. Commissioner, T.C. Memo. 2019-12.", corpus=tmp_path, online=True)
    assert report.citations[0].verdict == "verified"


def test_that_parser_reads_each_spelling():
    eyecite = pytest.importorskip("eyecite")
    sent = [spelling for spellings in SPELLINGS.values() for spelling in spellings]
    assert [citation.matched_text() for citation in eyecite.get_citations("; ".join(sent))] == sent


@pytest.mark.parametrize(
    ("court", "written", "sent"),
    [
        *(
            ("cacd", written, "22-cv-01461")
            for written in (
                *(
                    "1:22-cv-01461-PKC",
                    "22 C 1461",
                    "22 Civ. 1461 (PKC)",
                    "2:22CV1461",
                    "CV-22-01461-JFW",
                    "CV 22-1461",
                ),
                *("SACV 22-01461 JVS (KESx)", "CIV S-22-1461 KJM", "C 22-1461", "C22-1461RSM", "CV2201461"),
                *("22-1461-CIV-MORENO", "CIV-22-1461-D", "CV 2:22-1461", "2022-cv-1461"),
            )
        ),
        ("azd", "CR-22-01461-PHX", "22-cr-01461"),
        ("txsd", "H-22-1461", "22-01461"),
        ("mdd", "ELH-22-1461", "22-01461"),
        ("mnd", "22-1461 (JRT/HB)", "22-1461"),
        ("deb", "22-11461-JTD", "22-11461"),
        ("uscfc", "22-1461C", "22-1461C"),
        ("ca2", "22-1461-cv", "22-1461"),
        ("ca2", "22-1461-cr", "22-1461"),
        ("scotus", "22A146", "22A146"),
        ("texapp", "01-19-00123-CR", "01-19-00123-CR"),
    ],
)
def test_a_federal_docket_number_loses_what_the_index_lacks(court, written, sent):
    assert docket_as_filed(written, court_by_id(court)) == sent


@pytest.mark.parametrize("number", ["CV 22-1461", "C 22-1461", "CV-22-01461-JFW", "H-22-1461", "CIV S-22-1461 KJM"])
def test_a_renamed_case_is_found_by_its_docket_unless_it_is_the_documents_own(serve, monkeypatch, tmp_path, number):
    monkeypatch.setenv("CITEGROUND_COURTLISTENER_TOKEN", TOKEN)
    hit = search_hit("Oxbow v. Marlowe", "cacd", "2022-05-02", "2:22-cv-01461")
    server = serve("COURTLISTENER", CourtListener(hits=[hit]))
    text = f"See Oxbow v. Perrin, No. {number} (C.D. Cal. May 2, 2022)."
    citeground.check(f"This action is No. {number}, filed last year. {text}", corpus=tmp_path, online=True)
    assert server.requests == []
    assert citeground.check(text, corpus=tmp_path, online=True).citations[0].verdict != "suspect"
    assert any("docket_number" in request.query for request in server.requests)
