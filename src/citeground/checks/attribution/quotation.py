"""The rules `quote-altered`, `quote-not-found`, `quote-unchecked` and `separate-opinion`: whose words are they?"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from citeground.checks.attribution.record import lacks_the_page
from citeground.checks.cited_text import means_an_earlier_text, takes_in_unread_text
from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.quoted_words import FEWEST_WORDS_TO_MISS, Hit, hits
from citeground.checks.fixes import quotation_fix
from citeground.claims.alignment.aligning import Difference
from citeground.claims.alignment.lawful import changes_the_sense, is_slight
from citeground.claims.attribution import is_given_to_another
from citeground.model.authority import Case, TextKind
from citeground.model.claim import Compared, Passage, Quotation, QuotationStatus, Tie
from citeground.model.finding import Rule
from citeground.model.language import joined, phrase, stored
from citeground.model.observation import Observation
from citeground.model.report import NO_TEXT, NOTHING_QUOTED

_FEWEST_WORDS_TO_PROVE = 8
_MARKS_OMITTED = re.compile(r"omitted|cleaned up|simplified|modified|altered|alterations?|brackets", re.IGNORECASE)
_INNER = re.compile(r"""(?<![^\s(\[—])['‘"“](?=[\w\[])(.+?)(?:[”"]|['’](?!\w))""")
_DIFFERENCES_SHOWN, _WORDS_SHOWN = 3, 12
_CONTEXT = 120
_DEEPEST_NESTING = 4
_READ_THEM = phrase("read them in the source")
_SEPARATE: dict[TextKind, tuple[str, str, Callable[..., Observation]]] = {
    TextKind.DISSENT: (phrase("a dissent"), "dissent", Observation.contradicted),
    TextKind.CONCURRENCE_IN_PART: (
        phrase("an opinion that dissents in part"),
        "dissent|concurr",
        Observation.contradicted,
    ),
    TextKind.CONCURRENCE: (phrase("a concurrence"), "concurr|opinion of|plurality|separate", Observation.noted),
    TextKind.HEAD_MATTER: (
        phrase("the headnotes or counsel's argument"),
        "syllabus|headnote|argument",
        Observation.contradicted,
    ),
}


def check_quotations(mention: Mention, context: Context) -> Observed:
    requoted = _requoted(mention)
    if not (mention.quotations or requoted):
        yield Observation.skipped(NOTHING_QUOTED)
    elif not mention.held.wording.copies:
        yield Observation.skipped(NO_TEXT)
        yield from (Compared(quotation, QuotationStatus.NOT_COMPARED) for quotation in mention.quotations)
        # Of an authority that is not known to exist, that is all that need be said.
        for quotation in (*mention.quotations, *requoted[:1]) if mention.held.exists else ():
            yield _unchecked(
                quotation, phrase("were not compared, since the authority's text is not at hand"), _READ_THEM
            )
    else:
        for quotation in mention.quotations:
            yield from _check(mention, quotation, context)
        yield from _check_requoted(mention, requoted) if requoted else ()


def needs_text(mention: Mention, _context: Context) -> list[Case]:
    held = mention.held
    if not held.case or held.wording.is_whole:
        return []
    is_needed = not all(mention.has_verbatim(quotation) for quotation in mention.quotations)
    return held.records if is_needed or (_requoted(mention) and not held.wording.copies) else []


def _check(mention: Mention, quotation: Quotation, context: Context) -> Observed:
    found, quoted = mention.hits(quotation), mention.examination.quoted(quotation)
    if mention.has_verbatim(quotation):
        yield from (_passage(found[0], quotation), Compared(quotation, QuotationStatus.MATCHED))
        yield Observation.confirmed(Rule.QUOTE_ALTERED, found[0].copy.text.source)
        yield from _whose_words(mention, found[0], quotation)
        return
    others = (context.mentions[index] for index in quotation.sources)
    if holder := next((other for other in others if other.has_verbatim(quotation)), None):
        yield Compared(quotation, QuotationStatus.NOT_FOUND)
        where = phrase(
            "are in {label}, but were not found in this authority", label=holder.country.label(holder.held.full)
        )
        yield _unchecked(quotation, where, phrase("check which one is quoted"))
        return
    earlier = hits(quoted, mention.held.wording.of_other_dates)
    if earlier and not earlier[0].alignment.differences:
        status = QuotationStatus.MATCHED if mention.citation.acknowledged else QuotationStatus.DIFFERS
        yield from (_passage((found or earlier)[0], quotation), Compared(quotation, status))
        yield _of_another_date(mention, earlier[0], quotation, context)
    elif lacks_the_page(mention):
        yield Compared(quotation, QuotationStatus.NOT_COMPARED)
        yield _unchecked(
            quotation, phrase("were not compared, since the file lacks the cited page"), phrase("add that page")
        )
    elif later := mention.held.wording.long_after(context.as_of) or _after_the_cited_edition(mention):
        yield Compared(quotation, QuotationStatus.NOT_FOUND)
        yield _unchecked(
            quotation,
            phrase("are not in the text of {later}, which may have been amended", later=later),
            phrase("read that of the time"),
        )
    elif takes_in_unread_text(mention) and not (found and found[0].is_a_copy_of(quoted)):
        yield Compared(quotation, QuotationStatus.NOT_FOUND)
        yield _unchecked(
            quotation, phrase("were not found in this section, but may be in the rest of what is cited"), _READ_THEM
        )
    elif found and (quotation.is_sure or found[0].is_a_copy_of(quoted)):
        yield from (_passage(found[0], quotation), Compared(quotation, QuotationStatus.DIFFERS))
        yield _altered(mention, found[0], quotation, quoted.length)
    elif quotation.is_sure and quoted.length >= FEWEST_WORDS_TO_MISS:
        yield from (Compared(quotation, QuotationStatus.NOT_FOUND), _not_found(mention, quotation, quoted.length))
    else:
        yield Compared(quotation, QuotationStatus.NOT_FOUND)
        advice = phrase("check that they are quoted") if quotation.is_sure else phrase("check whose they are")
        yield _unchecked(
            quotation, phrase("were not found in this authority, but may not be meant as its words"), advice
        )


def _after_the_cited_edition(mention: Mention) -> date | None:
    texts = [copy.text for copy in mention.held.wording.copies]
    is_late = all(means_an_earlier_text(mention, text) for text in texts)
    return min(text.source.as_of for text in texts) if is_late else None


def _requoted(mention: Mention) -> list[Quotation]:
    """The quotations of the citation in whose "(quoting …)" this one stands."""
    outer = _quoter(mention)
    return list(outer.quotations) if outer else []


def _quoter(mention: Mention) -> Mention | None:
    if mention.citation.signal != "quoting":
        return None
    before = reversed(mention.context.mentions[max(0, mention.index - _DEEPEST_NESTING) : mention.index])
    holders = (each for each in before if (each.citation.full_end or 0) > mention.citation.start)
    return next((each for each in holders if each.quotations), None)


def _check_requoted(mention: Mention, quotations: Sequence[Quotation]) -> Observed:
    """Only a part of the words need be this authority's, and the court that quoted them may have changed them."""
    outer = _quoter(mention)
    pairs = [(whole, part) for whole in quotations for part in _inner_quotations(mention, whole)]
    pairs = pairs or [(whole, whole) for whole in quotations]
    is_as_the_court_wrote = bool(outer) and all(outer.has_verbatim(whole) for whole in quotations if outer)
    for whole, part in pairs:
        if mention.has_verbatim(part) or (is_as_the_court_wrote and mention.hits(part)):
            yield from (_passage(mention.hits(part)[0], part), Observation.confirmed(Rule.QUOTE_ALTERED))
            yield from [Compared(whole, QuotationStatus.MATCHED)] * (part is whole)
            return
    whole, part = max(pairs, key=lambda pair: (bool(mention.hits(pair[1])), len(pair[1].text)))
    found, length = mention.hits(part), mention.examination.quoted(part).length
    may_be_in_part = part is whole and bool(outer and _MARKS_OMITTED.search(outer.claim.aside))
    if is_as_the_court_wrote or may_be_in_part or length < FEWEST_WORDS_TO_MISS or not whole.is_sure:
        yield _unchecked(
            part, phrase("were not found in this authority, which is said to be quoted in them"), _READ_THEM
        )
    elif found:
        yield from (_passage(found[0], part), Compared(whole, QuotationStatus.DIFFERS))
        yield _altered(mention, found[0], part, length)
    else:
        yield from (Compared(whole, QuotationStatus.NOT_FOUND), _not_found(mention, part, length))


def _inner_quotations(mention: Mention, whole: Quotation) -> list[Quotation]:
    text = mention.examination.prose.text
    inner = _INNER.finditer(text[whole.start : whole.end].replace("\n", " "))
    spans = ((whole.start + found.start(1), whole.start + found.end(1)) for found in inner)
    return [
        replace(whole, text=" ".join(text[start:end].split()), start=start, end=end, is_negated=True)
        for start, end in spans
    ]


def _unchecked(quotation: Quotation, what: str, advice: str) -> Observation:
    fact = phrase("The words “{words}” {what}", words=_shortened(quotation.text), what=what)
    return Observation.unknown(Rule.QUOTE_UNCHECKED, fact, advice, evidence=_evidence(quotation))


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
    is_its_own = quotation.sources == (mention.index,) and not is_given_to_another(mention.examination.prose, quotation)
    return is_proof and is_its_own and not mention.claim.signal


def _altered(mention: Mention, hit: Hit, quotation: Quotation, length: int) -> Observation:
    differences = hit.alignment.differences
    grave = [each for each in differences if changes_the_sense(each.quoted, each.source)]
    telling = [each for each in differences if not is_slight(each.quoted, each.source)]
    shown = list(dict.fromkeys([*grave, *telling, *differences]))
    more = (
        phrase("; and {number} more", number=len(shown) - _DIFFERENCES_SHOWN) if len(shown) > _DIFFERENCES_SHOWN else ""
    )
    is_plain = any(not each.is_elided and "[" not in each.quoted for each in telling)
    evidence = _evidence(quotation) | source_evidence(hit.copy.text.source)
    listed = [{"quoted": each.quoted, "source": each.source, "is_elided": each.is_elided} for each in differences]
    evidence |= {"source_text": _passage(hit, quotation).text, "differences": listed}
    return Observation.contradicted(
        Rule.QUOTE_ALTERED,
        phrase(
            "The quotation “{words}” {listed}{more}",
            words=_shortened(quotation.text),
            listed=joined("; ", map(_in_words, shown[:_DIFFERENCES_SHOWN])),
            more=more,
        ),
        phrase("That can reverse its sense; correct it, or mark the change")
        if grave
        else phrase("Correct it, or mark the change"),
        is_proof=is_plain and _is_proof(mention, quotation, length),
        source=mention.held.wording.source,
        evidence=evidence,
        fix=quotation_fix(mention, quotation, hit)
        if quotation in mention.quotations and hit.kind not in _SEPARATE
        else None,
    )


def _in_words(difference: Difference) -> str:
    quoted, source = _shortened(difference.quoted), _shortened(difference.source)
    if quoted and source:
        return phrase("has “{quoted}” where the source has “{source}”", quoted=quoted, source=source)
    return phrase("adds “{quoted}”", quoted=quoted) if quoted else phrase("leaves out “{source}”", source=source)


def _not_found(mention: Mention, quotation: Quotation, length: int) -> Observation:
    wording = mention.held.wording
    caution = "" if wording.is_whole else phrase(", which may be only a part of it or of another date")
    where = (
        stored(wording.source.title) if wording.source.is_a_file else phrase("the text held{caution}", caution=caution)
    )
    return Observation.contradicted(
        Rule.QUOTE_NOT_FOUND,
        phrase("The words “{words}” are not in {where}", words=_shortened(quotation.text), where=where),
        phrase("find their source"),
        is_proof=_is_proof(mention, quotation, length),
        source=wording.source,
        evidence=_evidence(quotation) | source_evidence(wording.source) | {"has_whole_text": wording.is_whole},
    )


def _of_another_date(mention: Mention, hit: Hit, quotation: Quotation, context: Context) -> Observation:
    period, source = hit.copy.text.period, hit.copy.text.source
    if mention.citation.acknowledged:
        return Observation.confirmed(Rule.QUOTE_ALTERED, source)
    since, until = (
        phrase("from {start}", start=period.start) if period.start else "",
        phrase("until {end}", end=period.end) if period.end else "",
    )
    when = joined(" ", filter(None, (since, until)))
    return Observation.contradicted(
        Rule.QUOTE_ALTERED,
        phrase(
            "The words “{words}” are those in force {when}, not on {day}",
            words=_shortened(quotation.text),
            when=when,
            day=context.as_of,
        ),
        phrase("say which edition is meant"),
        source=source,
        evidence=_evidence(quotation) | source_evidence(source),
    )


def _whose_words(mention: Mention, hit: Hit, quotation: Quotation) -> Iterator[Observation]:
    if hit.kind not in _SEPARATE or quotation.tie is Tie.UNCLEAR:
        return
    what, admission, observe = _SEPARATE[hit.kind]
    if not re.search(admission, _all_that_is_said(mention, quotation), re.IGNORECASE):
        author, source = hit.copy.section_at(hit.alignment.start).author, hit.copy.text.source
        by = f" ({author})" if author else ""
        fact = phrase(
            "The words “{words}” are from {what}{by}, not the court's opinion",
            words=_shortened(quotation.text),
            what=what,
            by=by,
        )
        evidence = _evidence(quotation) | {"opinion": hit.kind, "author": author} | source_evidence(source)
        yield observe(Rule.SEPARATE_OPINION, fact, phrase("say so"), source=source, evidence=evidence)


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
