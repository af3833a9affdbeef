"""Scan a piece of an opinion for US citations."""

from datetime import date
from operator import attrgetter

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.us.grammar import scan
from citeground.model.authority import Cited
from citeground.model.citation import Citation


def citations_in(words: str) -> list[Citation]:
    return sorted(scan(words, date.max, builtin_corpus()), key=attrgetter("start"))


def as_cited(citation: Citation, key: str | None = None) -> Cited:
    return Cited(key=key or citation.key, name=citation.name, court=citation.court, year=citation.year)
