"""Are the quoted words the authority's?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from citeground.checks.context import Context, NotRun, Outcome, source_evidence
from citeground.checks.evidence.quoted_words import NEAR_COPY, Hit, hits
from citeground.checks.use import Use
from citeground.claims.alignment.aligning import Difference
from citeground.claims.alignment.lawful import changes_the_sense, is_slight
from citeground.model.authority import TextKind
from citeground.model.claim import Passage, Quotation
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.report import NO_TEXT, NOTHING_QUOTED

# A shorter phrase that is nowhere in the source may be a term of art, or the writer's own coinage.
_FEWEST_WORDS_TO_MISS, _FEWEST_WORDS_TO_PROVE = 5, 8
_DIFFERENCES_SHOWN, _WORDS_SHOWN = 3, 12
_CONTEXT = 120
_SEPARATE = {
    TextKind.DISSENT: ("a dissent", "dissent", Severity.SUSPECT),
    TextKind.CONCURRENCE_IN_PART: ("an opinion that dissents in part", "dissent|concurr", Severity.SUSPECT),
    TextKind.CONCURRENCE: ("a concurrence", "concurr|opinion of|plurality|separate", Severity.NOTE),
    TextKind.HEAD_MATTER: ("the headnotes or counsel's argument", "syllabus|headnote|argument", Severity.SUSPECT),
}


def check_quotation(use: Use, context: Context) -> Outcome:
    wording = use.held.wording
    if (
        context.is_draft
        and use.held.case
        and not wording.is_whole
        and not all(_is_held(use, q) for q in use.quotations)
    ):
        yield use.held.need
    if not wording.copies:
        yield NotRun(NO_TEXT)
        return
    outcomes = [outcome for quotation in use.quotations for outcome in _check(use, quotation, context)]
    yield from outcomes
    if not outcomes:
        yield NotRun(NOTHING_QUOTED)


def _is_held(use: Use, quotation: Quotation) -> bool:
    return any(not hit.alignment.differences for hit in use.hits(quotation)[:1])


def _check(use: Use, quotation: Quotation, context: Context) -> Iterator[Finding | Passage]:
    found, length = use.hits(quotation), use.reading.quoted(quotation).length
    if _is_held(use, quotation):
        yield _passage(found[0], quotation)
        yield from _whose_words(use, found[0], quotation)
        return
    if any(_is_held(use.reading.uses[index], quotation) for index in quotation.sources):
        return
    earlier = hits(use.reading.quoted(quotation), use.held.wording.of_other_dates)
    if earlier and not earlier[0].alignment.differences:
        yield _passage((found or earlier)[0], quotation)
        yield from _of_another_date(use, earlier[0], quotation, context)
    elif found and (quotation.is_sure or found[0].alignment.agreeing >= max(NEAR_COPY * length, _FEWEST_WORDS_TO_MISS)):
        yield _passage(found[0], quotation)
        yield _altered(use, found[0], quotation, length)
    elif quotation.is_sure and length >= _FEWEST_WORDS_TO_MISS:
        yield _not_found(use, quotation, length)


def _passage(hit: Hit, quotation: Quotation) -> Passage:
    """With the rest of its sentence, or some of it."""
    body, start, end = hit.copy.text.body, hit.alignment.start, hit.alignment.end
    before, after = body[max(0, start - _CONTEXT) : start], body[end : end + _CONTEXT]
    opening = max(before.rfind("\n"), before.rfind(". ")) + 1 or (before.find(" ") + 1 if start > _CONTEXT else 0)
    closing = re.search(r"[.?!;][\"”’')]*(?=\s|\Z)|\n|\s\S*\Z", after)
    return hit.copy.passage(
        start - len(before) + opening, end + (closing.end() if closing else len(after)), quotation.text, at=start
    )


def _severity(use: Use, quotation: Quotation, length: int) -> Severity:
    is_proof = use.held.wording.is_whole and quotation.is_sure and length >= _FEWEST_WORDS_TO_PROVE
    # After "see", or with a "(quoting …)", the words may be those of an authority that is not held.
    is_proof = is_proof and not use.claim.signal and len(quotation.sources) == 1
    return Severity.WRONG if is_proof else Severity.SUSPECT


def _altered(use: Use, hit: Hit, quotation: Quotation, length: int) -> Finding:
    differences = hit.alignment.differences
    grave = [each for each in differences if changes_the_sense(each.quoted, each.source)]
    telling = [each for each in differences if not is_slight(each.quoted, each.source)]
    shown = list(dict.fromkeys([*grave, *telling, *differences]))
    more = f"; and {len(shown) - _DIFFERENCES_SHOWN} more" if len(shown) > _DIFFERENCES_SHOWN else ""
    message = (
        f"The quotation “{_shortened(quotation.text)}” {'; '.join(map(_in_words, shown[:_DIFFERENCES_SHOWN]))}{more}. "
        f"{'That can reverse its sense; correct' if grave else 'Correct'} it, or mark the change."
    )
    is_plain = any(not each.is_elided and "[" not in each.quoted for each in telling)
    evidence = _evidence(quotation) | source_evidence(hit.copy.text.source)
    evidence |= {"source_text": _passage(hit, quotation).text, "differences": list(map(asdict, differences))}
    return Finding(
        Rule.QUOTE_ALTERED, _severity(use, quotation, length) if is_plain else Severity.SUSPECT, message, evidence
    )


def _in_words(difference: Difference) -> str:
    quoted, source = _shortened(difference.quoted), _shortened(difference.source)
    if quoted and source:
        return f"has “{quoted}” where the source has “{source}”"
    return f"adds “{quoted}”" if quoted else f"leaves out “{source}”"


def _not_found(use: Use, quotation: Quotation, length: int) -> Finding:
    wording = use.held.wording
    caution = "" if wording.is_whole else ", which may be only a part of it or of another date"
    message = f"The words “{_shortened(quotation.text)}” are not in the text held{caution}; find their source."
    evidence = _evidence(quotation) | source_evidence(wording.source) | {"has_whole_text": wording.is_whole}
    return Finding(Rule.QUOTE_NOT_FOUND, _severity(use, quotation, length), message, evidence)


def _of_another_date(use: Use, hit: Hit, quotation: Quotation, context: Context) -> Iterator[Finding]:
    period = hit.copy.text.period
    if not use.citation.acknowledged:
        when = " ".join(f"{word} {day}" for word, day in (("from", period.start), ("until", period.end)) if day)
        message = (
            f"The words “{_shortened(quotation.text)}” are those in force {when}, not on {context.as_of}; "
            "say which edition is meant."
        )
        evidence = _evidence(quotation) | source_evidence(hit.copy.text.source)
        yield Finding(Rule.QUOTE_ALTERED, Severity.SUSPECT, message, evidence)


def _whose_words(use: Use, hit: Hit, quotation: Quotation) -> Iterator[Finding]:
    if hit.kind not in _SEPARATE or not quotation.is_sure:
        return
    what, admission, severity = _SEPARATE[hit.kind]
    if not re.search(admission, _all_that_is_said(use, quotation), re.IGNORECASE):
        author = hit.copy.section_at(hit.alignment.start).author
        by = f" ({author})" if author else ""
        message = f"The words “{_shortened(quotation.text)}” are from {what}{by}, not the court's opinion; say so."
        evidence = _evidence(quotation) | {"opinion": hit.kind, "author": author}
        yield Finding(Rule.SEPARATE_OPINION, severity, message, evidence | source_evidence(hit.copy.text.source))


def _all_that_is_said(use: Use, quotation: Quotation) -> str:
    """The words around the quotation and its citation; for a short form, also the last mention's parentheticals."""
    citation, text = use.citation, use.reading.prose.text
    start, end = min(quotation.start, citation.start), max(quotation.end, citation.full_end or citation.end)
    earlier: Sequence[Use] = use.reading.uses[: use.index] if citation.antecedent is not None else ()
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
