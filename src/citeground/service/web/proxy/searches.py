"""Tell a forced call that searches from one that gives the answer."""

import json
import re
from collections.abc import Sequence
from datetime import date

from citeground.claims.lists import span_of
from citeground.guard.guarded import Guarded
from citeground.guard.policy import Action
from citeground.guard.sources import cited_keys
from citeground.model.finding import Rule, Verdict
from citeground.model.keys import is_open

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SEARCHING = {"search", "find", "lookup", "look", "retrieve", "retriever", "fetch", "query"}
_QUERIES = {"q", "query", "queries", "search", "keyword", "keywords"}
_ANSWERING = {"answer", "response", "reply", "result", "results", "summary", "output", "holding", "quote", "quotation"}
_A_STATEMENT = re.compile(r"\b(?:held|holds|ruled|decided|found|concluded|established) that\b", re.IGNORECASE)
_LONGEST_QUERY = 300


def is_a_search(tool: str, arguments: str) -> bool:
    """The tool's name or its arguments' names must say so. Any other call is taken for an answer."""
    try:
        fields = json.loads(arguments)
    except (ValueError, RecursionError):
        fields = {"": arguments}
    if not isinstance(fields, dict):
        return False
    written = [json.dumps(value, ensure_ascii=False) for value in fields.values()]
    worded = [name for name, value in fields.items() if not _is_a_setting(value)]
    if any(_words(name) & _ANSWERING for name in (tool, *worded)):
        return False
    if any(len(value) > _LONGEST_QUERY or _A_STATEMENT.search(value) for value in written):
        return False
    return bool(_words(tool) & _SEARCHING) or (bool(worded) and all(_words(name) & _QUERIES for name in worded))


def may_be_searched_for(guarded: Guarded, typed: Sequence[str], day: date) -> bool:
    """All that the policy would stop has no whole address, or is real but not yet retrieved, or is the user's own."""
    asked = {key for text in typed for key in cited_keys(text, day)}
    free = [
        span_of(each) for each in guarded.report.citations if not each.key or is_open(each.key) or each.key in asked
    ]
    free += (span_of(each) for each in guarded.report.citations if each.verdict is Verdict.VERIFIED)
    return all(
        each.action is Action.REVIEW
        or (each.start, each.end) in free
        or not each.key
        or each.finding.rule is Rule.QUOTE_UNCHECKED
        for each in guarded.objections
    )


def _words(name: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(name)}


def _is_a_setting(value: object) -> bool:
    """Such as how many results are wanted, or a court's id."""
    return isinstance(value, int | float | None) or (isinstance(value, str) and len(value.split()) <= 1)
