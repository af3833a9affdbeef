"""Find where an opinion plainly holds a cited provision unconstitutional."""

import re
from collections.abc import Iterator

from citeground.claims.prose import Prose
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.opinions import Section
from citeground.model.authority import Cited, Remark, RevisionKind, Text
from citeground.model.citation import Form, Kind
from citeground.model.keys import is_open

_WE_HOLD = re.compile(r"\b[Ww]e (?:\w+ly |therefore |thus |now )?(?:hold|conclude),? (?:\w+, )?(?:that )?\Z")
_VOID = re.compile(r",? (?:is |to be )?(?:facially |therefore )?unconstitutional\b(?! (?:only|if|unless|nor)\b)")
_REACH = 300


def struck_down(text: Text, opinion: Section) -> Iterator[Remark]:
    """Only "We hold that 18 U.S.C. § 48 is unconstitutional": a bare "§ 5" is seldom the Code's number."""
    body, at = text.body, opinion.start
    while (at := body.find(" unconstitutional", at + 1, opinion.end)) >= 0:
        start = max(0, at - _REACH)
        words = body[start : at + _REACH]
        if not re.search(r"[Ww]e (?:\w+ )?(?:hold|conclude)\b[^\n]{0,40}§", words[: at - start]):
            continue
        citations = citations_in(words)
        prose = Prose(words, citations)
        first, last = prose.sentence_at(at - start)
        for cited, (opens, closes) in zip(citations, prose.extents, strict=True):
            is_a_law = cited.kind is Kind.STATUTE and cited.form is Form.FULL and not is_open(cited.key or ":?")
            held = _WE_HOLD.search(words, first, max(first, opens)) if is_a_law and opens < last else None
            is_plain = held and len(words[first : held.start()].split()) < 5 and not prose.span_at(opens)
            if (
                is_plain
                and _VOID.match(words, closes)
                and not re.search(r"\b(?:[Ii]f|[Ww]ere|[Ss]hould)\b", words[first:opens])
            ):
                yield Remark(
                    about=Cited(key=cited.key, name=" ".join(cited.text.split())),
                    kind=RevisionKind.STRUCK_DOWN,
                    words="held unconstitutional",
                    sentence=" ".join(words[first:last].split()),
                    said_in=text.of,
                    source=text.source,
                )
