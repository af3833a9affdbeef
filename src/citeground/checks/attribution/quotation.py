"""The rules `quote-altered`, `quote-not-found` and `separate-opinion`: are the quoted words the authority's?"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.quoted_words import NEAR_COPY, Hit, hits
from citeground.claims.alignment.aligning import Difference
from citeground.claims.alignment.lawful import changes_the_sense, is_slight
from citeground.model.authority import Case, TextKind
from citeground.model.claim import Passage, Quotation
from citeground.model.finding import Rule
from citeground.model.observation import Observation
from citeground.model.report import NO_TEXT, NOTHING_QUOTED

# A shorter phrase that is nowhere in the source may be a term of art, or the writer's own coinage.
_FEWEST_WORDS_TO_MISS, _FEWEST_WORDS_TO_PROVE = 5, 8
_DIFFERENCES_SHOWN, _WORDS_SHOWN = 3, 12
_CONTEXT = 120
_SEPARATE: dict[TextKind, tuple[str, str, Callable[..., Observation]]] = {
    TextKind.DISSENT: ("a dissent", "dissent", Observation.contradicted),
    TextKind.CONCURRENCE_IN_PART: ("an opinion that dissents in part", "dissent|concurr", Observation.contradicted),
    TextKind.CONCURRENCE: ("a concurrence", "concurr|opinion of|plurality|separate", Observation.noted),
    TextKind.HEAD_MATTER: (
        "the headnotes or counsel's argument",
        "syllabus|headnote|argument",
        Observation.contradicted,
    ),
}


def check_quotations(mention: Mention, context: Context) -> Observed:
    if not mention.held.wording.copies:
        yield Observation.skipped(NO_TEXT)
        return
    observed = [each for quotation in mention.quotations for each in _check(mention, quotation, context)]
    yield from observed or [Observation.skipped(NOTHING_QUOTED)]


def needs_text(mention: Mention, _context: Context) -> list[Case]:
    held = mention.held
    is_needed = held.case and not held.wording.is_whole and not all(_is_held(mention, q) for q in mention.quotations)
    return held.records if is_needed else []


def _is_held(mention: Mention, quotation: Quotation) -> bool:
    return any(not hit.alignment.differences for hit in mention.hits(quotation)[:1])


def _check(mention: Mention, quotation: Quotation, context: Context) -> Iterator[Observation | Passage]:
    found, length = mention.hits(quotation), mention.examination.quoted(quotation).length
    if _is_held(mention, quotation):
        yield _passage(found[0], quotation)
        yield Observation.confirmed(Rule.QUOTE_ALTERED, found[0].copy.text.source)
        yield from _whose_words(mention, found[0], quotation)
        return
    if any(_is_held(mention.context.mentions[index], quotation) for index in quotation.sources):
        return
    earlier = hits(mention.examination.quoted(quotation), mention.held.wording.of_other_dates)
    if earlier and not earlier[0].alignment.differences:
        yield _passage((found or earlier)[0], quotation)
        yield _of_another_date(mention, earlier[0], quotation, context)
    elif found and (quotation.is_sure or found[0].alignment.agreeing >= max(NEAR_COPY * length, _FEWEST_WORDS_TO_MISS)):
        yield _passage(found[0], quotation)
        yield _altered(mention, found[0], quotation, length)
    elif quotation.is_sure and length >= _FEWEST_WORDS_TO_MISS:
        yield _not_found(mention, quotation, length)


def _passage(hit: Hit, quotation: Quotation) -> Passage:
    """With the rest of its sentence, or some of it."""
    body, start, end = hit.copy.text.body, hit.alignment.start, hit.alignment.end
    before, after = body[max(0, start - _CONTEXT) : start], body[end : end + _CONTEXT]
    opening = max(before.rfind("\n"), before.rfind(". ")) + 1 or (before.find(" ") + 1 if start > _CONTEXT else 0)
    closing = re.search(r"[.?!;][\"”’')]*(?=\s|\Z)|\n|\s\S*\Z", after)
    return hit.copy.passage(
        start - len(before) + opening, end + (closing.end() if closing else len(after)), quotation.text, at=start
    )


def _is_proof(mention: Mention, quotation: Quotation, length: int) -> bool:
    is_proof = mention.held.wording.is_whole and quotation.is_sure and length >= _FEWEST_WORDS_TO_PROVE
    # After "see", or with a "(quoting …)", the words may be those of an authority that is not held.
    return is_proof and not mention.claim.signal and len(quotation.sources) == 1


def _altered(mention: Mention, hit: Hit, quotation: Quotation, length: int) -> Observation:
    differences = hit.alignment.differences
    grave = [each for each in differences if changes_the_sense(each.quoted, each.source)]
    telling = [each for each in differences if not is_slight(each.quoted, each.source)]
    shown = list(dict.fromkeys([*grave, *telling, *differences]))
    more = f"; and {len(shown) - _DIFFERENCES_SHOWN} more" if len(shown) > _DIFFERENCES_SHOWN else ""
    is_plain = any(not each.is_elided and "[" not in each.quoted for each in telling)
    evidence = _evidence(quotation) | source_evidence(hit.copy.text.source)
    evidence |= {"source_text": _passage(hit, quotation).text, "differences": list(map(asdict, differences))}
    return Observation.contradicted(
        Rule.QUOTE_ALTERED,
        f"The quotation “{_shortened(quotation.text)}” {'; '.join(map(_in_words, shown[:_DIFFERENCES_SHOWN]))}{more}",
        f"{'That can reverse its sense; correct' if grave else 'Correct'} it, or mark the change",
        is_proof=is_plain and _is_proof(mention, quotation, length),
        source=mention.held.wording.source,
        evidence=evidence,
    )


def _in_words(difference: Difference) -> str:
    quoted, source = _shortened(difference.quoted), _shortened(difference.source)
    if quoted and source:
        return f"has “{quoted}” where the source has “{source}”"
    return f"adds “{quoted}”" if quoted else f"leaves out “{source}”"


def _not_found(mention: Mention, quotation: Quotation, length: int) -> Observation:
    wording = mention.held.wording
    caution = "" if wording.is_whole else ", which may be only a part of it or of another date"
    return Observation.contradicted(
        Rule.QUOTE_NOT_FOUND,
        f"The words “{_shortened(quotation.text)}” are not in the text held{caution}",
        "find their source",
        is_proof=_is_proof(mention, quotation, length),
        source=wording.source,
        evidence=_evidence(quotation) | source_evidence(wording.source) | {"has_whole_text": wording.is_whole},
    )


def _of_another_date(mention: Mention, hit: Hit, quotation: Quotation, context: Context) -> Observation:
    period, source = hit.copy.text.period, hit.copy.text.source
    if mention.citation.acknowledged:
        return Observation.confirmed(Rule.QUOTE_ALTERED, source)
    when = " ".join(f"{word} {day}" for word, day in (("from", period.start), ("until", period.end)) if day)
    return Observation.contradicted(
        Rule.QUOTE_ALTERED,
        f"The words “{_shortened(quotation.text)}” are those in force {when}, not on {context.as_of}",
        "say which edition is meant",
        source=source,
        evidence=_evidence(quotation) | source_evidence(source),
    )


def _whose_words(mention: Mention, hit: Hit, quotation: Quotation) -> Iterator[Observation]:
    if hit.kind not in _SEPARATE or not quotation.is_sure:
        return
    what, admission, observe = _SEPARATE[hit.kind]
    if not re.search(admission, _all_that_is_said(mention, quotation), re.IGNORECASE):
        author, source = hit.copy.section_at(hit.alignment.start).author, hit.copy.text.source
        by = f" ({author})" if author else ""
        fact = f"The words “{_shortened(quotation.text)}” are from {what}{by}, not the court's opinion"
        evidence = _evidence(quotation) | {"opinion": hit.kind, "author": author} | source_evidence(source)
        yield observe(Rule.SEPARATE_OPINION, fact, "say so", source=source, evidence=evidence)


def _all_that_is_said(mention: Mention, quotation: Quotation) -> str:
    """The words around the quotation and its citation; for a short form, also the last mention's parentheticals."""
    citation, text = mention.citation, mention.examination.prose.text
    start, end = min(quotation.start, citation.start), max(quotation.end, citation.full_end or citation.end)
    earlier: Sequence[Mention] = mention.context.mentions[: mention.index] if citation.antecedent is not None else ()
    asides = (other.citation.parentheticals for other in reversed(earlier) if other.citation.key == citation.key)
    around = text[max(0, start - 300) : quotation.start] + text[quotation.end : end + 60]
    return " ".join([around, *next(filter(None, asides), ())])


def _evidence(quotation: Quotation) -> dict[str, object]:
    return {"quoted": quotation.text, "quoted_start": quotation.start, "quoted_end": quotation.end}


def _shortened(text: str) -> str:
    words = text.split()
    if len(words) <= _WORDS_SHOWN:
        return text.rstrip(",")
    return " ".join([*words[: _WORDS_SHOWN // 2], "…", *words[-_WORDS_SHOWN // 3 :]]).rstrip(",")
