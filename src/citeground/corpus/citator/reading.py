"""Scan a piece of an opinion for US citations."""

import re
from datetime import date
from operator import attrgetter

from citeground.corpus.layers import builtin_corpus
from citeground.jurisdictions.us.grammar import scan
from citeground.model.citation import Citation
from citeground.model.history import Cited

# Where a page starts, which may be inside a citation: "173 *10 U. S. 684"
_PAGE_MARK = re.compile(r"\*(?<!at \*)[0-9]{1,4}(?= )")


def citations_in(words: str) -> list[Citation]:
    words = _PAGE_MARK.sub(lambda mark: " " * len(mark[0]), words)
    return sorted(scan(words, date.max, builtin_corpus(), is_exact=True), key=attrgetter("start"))


def as_cited(citation: Citation, key: str | None = None) -> Cited:
    return Cited(key=key or citation.key, name=citation.name, court=citation.court, year=citation.year)
