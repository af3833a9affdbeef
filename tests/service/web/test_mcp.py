import asyncio
import os
import sys

from tests.guard.law import INVENTED, RULE
from tests.held_texts import LARK


def test_the_official_client_checks_looks_up_and_searches(corpus):
    from mcp import Client, StdioServerParameters

    calls = [
        ("check", {"text": f"See {INVENTED}."}),
        ("look_up", {"citation": LARK}),
        ("search", {"query": "ferry hazard", "jurisdiction": "us"}),
        ("look_up", {"citation": "the ferry case"}),
        ("check", {"text": "", "as_of": "soon"}),
        ("check", {"text": f"{'The boat was late. ' * 2000}See {INVENTED}."}),
    ]

    async def converse():
        arguments = ["-m", "citeground", "mcp", "--corpus", str(corpus)]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (checked, looked_up, searched, vague, undated, long) = asyncio.run(converse())
    assert [(tool.name, tool.annotations.read_only_hint) for tool in tools] == [(n, True) for n, _ in calls[:3]]
    assert [each.structured_content["citations"][0]["verdict"] for each in (checked, long)] == ["wrong"] * 2
    assert RULE in looked_up.structured_content["text"]
    assert searched.structured_content["hits"][0]["name"] == "Lark v. Tern Ferry Co."
    assert (vague.is_error, "give one citation" in vague.content[0].text) == (True, True)
    assert (undated.is_error, "YYYY-MM-DD" in undated.content[0].text) == (True, True)
