import json
from datetime import date

import pytest

from citeground.guard.records import words_in_json
from tests.guard.law import REAL, UNCOVERED

WORDS, INVENTED = "A pier owner must light every stair after dark.", "A pier owner need never light a stair at all."
SOURCES = [
    {"citation": UNCOVERED, "text": f'We affirm. {WORDS} That is the "pier rule" of this circuit.'},
    {"citation": REAL, "text": "Service is governed by the federal rule."},
    {"citation": "ст. 257 ЦК України", "text": "1. Загальна позовна давність встановлюється тривалістю у три роки."},
    "42 U.S.C. § 1983",
    "Fed. R. Civ. P. 56",
]
HANNA = {"case_name": "Hanna v. Plumer", "citation": "380 U.S. 460", "year": 1965, "court": "scotus"}
GULL = {"title": "Gull v. Pier Co.", "volume": 512, "reporter": "F.3d", "page": 777, "court": "Ninth Circuit"}
ARTICLE = {"act": "ЦК України", "article": 257}


@pytest.mark.parametrize(
    ("sound", "false"),
    [
        ({"citation": UNCOVERED, "quote": WORDS}, {"quote": INVENTED}),
        ({"citation": UNCOVERED, "quote": 'That is the "pier rule" of this circuit'}, {"citation": REAL}),
        ({"supporting_quotes": [WORDS], "source": GULL}, {"source": HANNA}),
        ({"citations": [UNCOVERED], "excerpt": f"“{WORDS}”"}, {"citations": [REAL]}),
        (GULL | {"quotes": [{"text": WORDS}]}, {"quotes": [{"text": WORDS}, {"text": INVENTED}]}),
        ({"answer": "Yes.", "quote": WORDS}, {"quote": INVENTED}),
        (HANNA, {"year": 1975}),
        (HANNA, {"court": "9th Cir."}),
        (HANNA, {"case_name": "Otter"}),
        (HANNA | {"pin": 465}, {"pin": 9465}),
        (HANNA | {"citation": REAL, "holding": "The federal rule governs"}, {"year": "1975"}),
        (HANNA | {"citation": REAL}, {"citation": REAL.replace("1965", "1975")}),
        (GULL, {"page": 778}),
        (GULL, {"court": "United States Court of Appeals for the Fifth Circuit"}),
        (ARTICLE, {"article": 2570}),
        (ARTICLE, {"article": "257, 2570"}),
        ({"act": "ЦК України", "articles": [257]}, {"articles": [257, 2570]}),
        ({"key": "ua:435-15/257"}, {"act": "ст. 2570 ЦК України"}),
        (ARTICLE, {"act": "Закон про єдинорогів"}),
        (ARTICLE | {"part": 1}, {"part": 9}),
        (ARTICLE | {"answer": "Позовна давність становить три роки"}, {"answer": "Позовна давність становить 5 років"}),
        ({"title": 42, "code": "U.S.C.", "section": "1983"}, {"section": "19830"}),
        ({"citation": "Fed. R. Civ. P. 56", "subsection": "(a)"}, {"subsection": "z"}),
        ({"name": "Summary", "code": "E42", "section": 3, "year": 2020}, {"code": "Pier Lighting Act"}),
    ],
)
def test_each_field_of_a_record_is_checked(guard, sound, false):
    def objections(record):
        guarded = guard().check_output(words_in_json(json.dumps({"found": [record]}), date.today()), sources=SOURCES)
        return [each.finding.message for each in guarded.objections if each.action == "block"]

    assert objections(sound) == []
    assert objections(sound | false)
