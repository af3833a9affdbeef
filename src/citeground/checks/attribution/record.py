"""The rules `not-covered` and `pin-mismatch` for the record: is the paper at hand, and is that the place in it?"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.record import cited_together
from citeground.checks.fixes import pin_fix
from citeground.jurisdictions.pins import page_ranges
from citeground.model.citation import RECORD
from citeground.model.finding import Rule
from citeground.model.keys import address
from citeground.model.language import phrase, stored
from citeground.model.observation import Observation

if TYPE_CHECKING:
    from citeground.corpus.supplied.papers import Paper

_LINES = re.compile(r":[0-9]+(?:\s?[-–]\s?[0-9]+(?![0-9:]))?")  # The ":4-9" of 12:4-9
_FEWEST_WORDS = 4
_ENTRY = "ECF No. "


def check_paper(mention: Mention, context: Context) -> Observed:
    if paper := mention.held.provisions.provision:
        yield Observation.confirmed(Rule.NOT_FOUND, paper.source)
        yield from _another_entry(mention, context)
    else:
        fact = phrase("No file of the record is {label}", label=mention.country.label(mention.citation))
        yield Observation.unknown(Rule.NOT_COVERED, fact, phrase("add it, or put that in its file's name"))


def _another_entry(mention: Mention, context: Context) -> Observed:
    """ "Compl. ¶ 4, ECF No. 1" gives one paper two names, though a comma may also part two papers."""
    record, label = context.occasion.record, mention.country.label
    papers = record.cited_as(mention.citation)
    stamped = sorted(name for paper in papers for name in paper.names if name.startswith(_ENTRY))
    if len(stamped) != len(papers) or label(mention.citation).startswith(_ENTRY):
        return
    for index in list(cited_together(mention.examination, mention.index))[1:2]:
        entry = label(context.mentions[index].citation)
        if entry.startswith(_ENTRY) and not any(f"{name}-".startswith(f"{entry}-") for name in stamped):
            fact = phrase(
                "Your file of {label} is {stamped}, not {entry}",
                label=label(mention.citation),
                stamped=stamped[0],
                entry=entry,
            )
            yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, phrase("check the entry's number"))


def lacks_the_page(mention: Mention) -> bool:
    """Transcripts and exhibits are often filed in excerpts, or in several volumes."""
    citation = mention.citation
    if citation.jurisdiction != RECORD or not citation.pin or citation.pin.startswith("¶"):
        return False
    cited_as = address(citation.key or "")
    papers = [_pages(paper, cited_as) for paper in mention.context.occasion.record.cited_as(citation)]
    if not papers or not all(any(shown for _, shown, _ in places) for places in papers):
        return False
    numbers = [number for places in papers for _, shown, counted in places for number in shown or counted]
    return not all(_is_among(numbers, [pages]) for pages in _cited(citation.pin))


def _cited(pin: str | None) -> list[range]:
    return page_ranges(_LINES.sub("", pin or ""))


def check_place(mention: Mention, context: Context) -> Observed:
    papers, pin = context.occasion.record.cited_as(mention.citation), mention.citation.pin or ""
    cited, by_paragraph = _cited(pin), pin.startswith("¶")
    if len(papers) != 1 or not cited:
        yield Observation.skipped(
            phrase("several files have that name") if papers else phrase("the paper is not at hand")
        )
        return
    paper, word = papers[0], phrase("paragraph") if by_paragraph else phrase("page")
    places = _paragraphs(paper) if by_paragraph else _pages(paper, address(mention.citation.key or ""))
    if not any(shown for _, shown, _ in places):
        yield Observation.skipped(phrase("the file does not number its {word}s", word=word))
        return
    evidence, source = source_evidence(paper.provenance), paper.provenance
    for quotation in (each for each in mention.quotations if each.is_sure):
        is_long = mention.examination.quoted(quotation).length >= _FEWEST_WORDS
        if not mention.has_verbatim(quotation) and lacks_the_page(mention):
            continue
        beside = (context.mentions[index].citation for index in quotation.sources if index >= mention.index)
        allowed = [pages for each in beside if each.key == mention.citation.key for pages in _cited(each.pin)]
        spans = [_between(places, hit.alignment.start, hit.alignment.end) for hit in mention.hits(quotation) * is_long]
        possible = [number for span in spans for _, shown, counted in span for number in (*shown, *counted)]
        if (
            spans
            and all(any(shown for _, shown, _ in span) for span in spans)
            and not _is_among(possible, cited + allowed)
        ):
            right = next(shown[0] for _, shown, _ in spans[0] if shown)
            opening = " ".join(quotation.text.split()[:6]).rstrip(",")
            fact = phrase(
                "The words “{opening} …” are at {word} {right} of {source}, not {pin}",
                opening=opening,
                word=word,
                right=right,
                source=stored(source.title),
                pin=pin,
            )
            found = {"quoted": quotation.text, "pages": [right]}
            # A page may print two numbers, and only the writer knows which is cited.
            numbered = [{number for _, shown, _ in span for number in shown} for span in spans]
            fix = pin_fix(mention, numbered) if by_paragraph and len(mention.quotations) == 1 else None
            yield Observation.contradicted(
                Rule.PIN_MISMATCH, fact, phrase("correct the pin"), evidence=evidence | found, fix=fix
            )
            return
    numbers = [number for _, shown, counted in places for number in (*shown, *counted)]
    if _is_among(numbers, cited[:1]):
        yield Observation.confirmed(Rule.PIN_MISMATCH, source)
    elif by_paragraph and cited[0].start > max(numbers) and len(set(numbers)) == max(numbers) and not paper.trouble:
        fact = phrase("The paragraphs of {source} end at {last}", source=stored(source.title), last=max(numbers))
        yield Observation.contradicted(Rule.PIN_MISMATCH, fact, phrase("check the pin"), evidence=evidence)
    else:
        fact = phrase(
            "No {word} {start} was found in {source}, which may be an excerpt",
            word=word,
            start=cited[0].start,
            source=stored(source.title),
        )
        yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, phrase("check the pin"), evidence=evidence)


_Place = tuple[int, Sequence[int], Sequence[int]]
"""Where it starts, the numbers that it prints, and those that it may be cited by though it does not print them."""


def _paragraphs(paper: "Paper") -> list[_Place]:
    places: list[_Place] = [(start, [number] * bool(number), []) for start, number in paper.paragraphs]
    within = [(start, _between(places, start, start + 1), number) for start, number in paper.other_numbers]
    places += [(start, outer[0][1] if outer else [], [number]) for start, outer, number in within]
    return sorted(places, key=lambda place: place[0])


def _pages(paper: "Paper", cited_as: str) -> list[_Place]:
    if any(cited_as in page.stamps for page in paper.pages):
        stamp = cited_as.split()[0]
        own = ([int(each.split()[1]) for each in page.stamps if each.split()[0] == stamp] for page in paper.pages)
        return [(page.start, numbers, []) for page, numbers in zip(paper.pages, own, strict=True)]
    return [(page.start, page.shown, [page.counted] if page.counted else []) for page in paper.pages]


def _between(places: Sequence[_Place], start: int, end: int) -> Sequence[_Place]:
    first, last = (bisect_right(places, offset, key=lambda place: place[0]) for offset in (start, end - 1))
    return places[max(0, first - 1) : last]


def _is_among(numbers: Sequence[int], cited: Sequence[range]) -> bool:
    return any(number in each for number in numbers for each in cited)
