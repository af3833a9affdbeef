import asyncio
import os
import sys
from datetime import date

import pytest

from citeground import Case, CitegroundError, check
from citeground.corpus.supplied.holdings import Loose
from tests.guard.law import INVENTED, REAL, RULE, UNCOVERED
from tests.held_texts import LARK, PUBLISHER


def test_the_official_client_checks_looks_up_and_searches(corpus):
    from mcp import Client, StdioServerParameters

    calls = [
        ("check", {"text": f"See {INVENTED}."}),
        ("look_up", {"citation": LARK}),
        ("search", {"query": "ferry hazard", "jurisdiction": "us"}),
        ("look_up", {"citation": "the ferry case"}),
        ("check", {"text": "", "as_of": "soon"}),
        ("check", {"text": f"{'The boat was late. ' * 2000}See {INVENTED}."}),
        ("look_up", {"citation": "us:30 F.4th 100"}),
        ("check", {"text": f"See {UNCOVERED}. See also {REAL}.", "sources": [{"citation": UNCOVERED, "text": RULE}]}),
    ]

    async def converse():
        arguments = ["-m", "citeground", "mcp", "--corpus", str(corpus)]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (checked, looked_up, searched, vague, undated, long, by_key, sourced) = asyncio.run(converse())
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [(n, True) for n, _ in calls[:3]]
    assert [each.structured_content["citations"][0]["verdict"] for each in (checked, long)] == ["wrong"] * 2
    assert RULE in looked_up.structured_content["text"]
    assert searched.structured_content["hits"][0]["name"] == "Lark v. Tern Ferry Co."
    assert (vague.is_error, "give one citation" in vague.content[0].text) == (True, True)
    assert (undated.is_error, "YYYY-MM-DD" in undated.content[0].text) == (True, True)
    assert by_key.structured_content["text"] == looked_up.structured_content["text"]
    assert [each["verdict"] for each in sourced.structured_content["citations"]] == ["verified"] * 2
    assert ["380 U.S. 460" in finding for finding in sourced.structured_content["findings"]] == [True]


@pytest.mark.parametrize(
    "cited",
    [
        "U.S. Const. amend. XIV, § 1",
        "Cal. Civ. Code § 1714",
        "ч. 2 ст. 625 ЦК України",
        "ст. 4 Закону України «Про захист прав споживачів»",
        "постанова ВС від 12.03.2020 у справі № 910/1234/19",
        "Рішення КСУ № 1-рп/2012",
        "section 2 of the Human Rights Act 1998",
        "Article 6 of Regulation (EU) 2016/679",
        "Case C-131/12",
    ],
)
def test_a_key_and_a_label_lead_back_to_their_authority(cited):
    from citeground.service.web.tools import _as_cited

    [found] = check(cited).citations
    for given in found.key, found.label:
        assert [each.key for each in check(_as_cited(given, date.today(), Loose([]))).citations] == [found.key]


@pytest.mark.parametrize("key", ["ua:", "ua:?/10", "us:nonsense", "uk:x/", "eu:3"])
def test_a_key_that_leads_nowhere_is_refused(key):
    from citeground.service.web.tools import _as_cited

    with pytest.raises(CitegroundError, match="no key"):
        _as_cited(key, date.today(), Loose([]))


def test_the_key_of_a_docket_is_cited_with_the_name_that_the_corpus_has():
    from citeground.service.web.tools import _as_cited

    case = Case(keys=("us:nysd No. 22-cv-1461",), names=("Gull v. Pier Co.",), source=PUBLISHER)
    assert _as_cited(case.keys[0], date.today(), Loose([case])) == "Gull v. Pier Co., No. 22-cv-1461 (S.D.N.Y.)"
