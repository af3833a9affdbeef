"""The rule `inconsistent-citation`: does a citation contradict itself, its sentence, or another in the document?"""

import re
from collections.abc import Iterator

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.forum.presentation import PHRASES, has_word, is_disowned, is_offered
from citeground.checks.forum.sentence import ANOTHER, THIS, sentence_of
from citeground.checks.validity.asserted_history import unconfirmed_history
from citeground.jurisdictions.impossibility import inconsistent
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.pins import first_pages
from citeground.jurisdictions.registry import judiciary
from citeground.model.citation import Citation, Form, Kind
from citeground.model.finding import Rule
from citeground.model.keys import address, is_database, is_docket, is_open, leading_number, page_of, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation

_CONSISTENT = Observation.confirmed(Rule.INCONSISTENT_CITATION)
_INITIALS = re.compile(r"\b(?!LL[CP]\b|PLC\b)[A-Z]{3,6}\b")
_NEAR = 600
_USUAL_LENGTH = 60
# Orders of one day in one case get numbers that differ only at the end.
_SAME_BATCH = 1000


def check_consistency(mention: Mention, context: Context) -> Observed:
    citation = mention.citation
    found = list(mention.country.inconsistencies(citation, mention.examination.prose.text))
    if citation.kind is Kind.CASE:
        conflicts = _at_one_address, _at_two_addresses, _in_another_volume
        found += [each for conflict in conflicts for each in conflict(mention, context)][:1]
        found += [*_out_of_order(mention, context), *_of_another_court(mention, context)]
        found += unconfirmed_history(mention, context)
    yield from found or [_CONSISTENT]


def _at_one_address(mention: Mention, context: Context) -> Iterator[Observation]:
    """Where a reliable source has the page, the checks of name, year and court have said all that there is to say."""
    ours, held = mention.held.full, mention.held
    if not ours.key or is_docket(ours.key) or (leading_number(address(ours.key)) or 0) > context.today.year:
        return
    if held.cases.lead or mention.country.rulings.has_many(ours.key):
        return
    if any(each.source.may_accuse for each in held.cases.listed):
        return
    for other in (context.mentions[index] for index in context.rivals.at_address(ours)):
        theirs, case = other.held.full, held.case
        if _are_two_cases(mention, ours, theirs):
            if not case:
                yield _conflict(
                    phrase("The document also cites {address} as {name}", address=address(ours.key), name=theirs.name),
                    other,
                )
        elif ours.year and theirs.year and ours.year != theirs.year:
            if not case or case.year != ours.year:
                fact = phrase(
                    "The document gives {address} the year {year} here, and {theirs_year} elsewhere",
                    address=address(ours.key),
                    year=ours.year,
                    theirs_year=theirs.year,
                )
                yield _conflict(fact, other)
        elif ours.court and theirs.court and ours.court != theirs.court and not (case and case.court == ours.court):
            name = mention.country.court_name
            if not mention.country.may_be_one_court(ours.court, theirs.court, ours.year):
                fact = phrase(
                    "The document gives {address} to the {court} here",
                    address=address(ours.key),
                    court=name(ours.court),
                )
                yield _conflict(
                    phrase("{fact}, and to the {court} elsewhere", fact=fact, court=name(theirs.court)), other
                )


def _are_two_cases(mention: Mention, ours: Citation, theirs: Citation) -> bool:
    names = mention.country.names
    if not ours.name or not theirs.name or ours.name_is_inferred or theirs.name_is_inferred:
        return False
    if not all(" v" in name or name.startswith(("In re", "Ex parte")) for name in (ours.name, theirs.name)):
        return False
    if names.compare(ours.name, theirs.name) is Likeness.SAME:
        return False
    # One case can go by "In re Acme" and by the names of two parties, so those must differ in year or court too.
    if len(names.parties(ours.name)) != len(names.parties(theirs.name)):
        return (ours.year, ours.court) != (theirs.year, theirs.court) and bool(ours.year and theirs.year)
    # A name that was misread keeps a word of each party.
    known = set(names.stems(theirs.name))
    parties = ([word[:3] for word in names.rare_words(party)] for party in names.parties(ours.name))
    differ = [known.isdisjoint(stems) for stems in parties if stems]
    if differ == [True, True]:
        return True
    # Initials can stand for a party in ways that no rule follows: "USDA" for "Dep't of Agric."
    return any(differ) and bool(ours.year and theirs.year) and not _INITIALS.search(f"{ours.name} {theirs.name}")


def _at_two_addresses(mention: Mention, context: Context) -> Iterator[Observation]:
    ours = mention.held.full
    if mention.held.case or not ours.key:
        return
    for other in (context.mentions[index] for index in context.rivals.of_name(ours)):
        theirs = other.held.full
        is_one_court = not ours.court or not theirs.court or ours.court == theirs.court
        # A lawsuit can have two decisions in one volume, but hardly two that start at the same page.
        is_one_case = is_one_court and (ours.year == theirs.year or page_of(ours.key) == page_of(theirs.key or ""))
        if theirs.key and is_one_case and _is_a_slip(ours.key, theirs.key):
            yield _conflict(
                phrase(
                    "The document cites {name} at {address} and at {other_address}",
                    name=ours.name,
                    address=address(ours.key),
                    other_address=address(theirs.key),
                ),
                other,
            )


def _in_another_volume(mention: Mention, context: Context) -> Iterator[Observation]:
    """A short form has the name and the pages of a full citation, and nearly its volume."""
    citation = mention.citation
    volume, pages = citation.text.partition(" ")[0], first_pages(citation.pin)
    if citation.form is Form.FULL or not citation.name or not volume.isdecimal() or not pages:
        return
    others = [context.mentions[index] for index in context.rivals.of_party(citation)]
    keys = [key for other in others for key in (other.citation.key or "", *other.citation.parallel)]
    if any(address(key).startswith(f"{volume} ") for key in keys):
        return
    for other in others:
        key = other.citation.key or ""
        own, _, rest = address(key).partition(" ")
        is_of_the_series = split_key(rest)[0].replace(" ", "") in "".join(citation.text.split())
        if is_of_the_series and 0 <= pages.start - page_of(key) < _USUAL_LENGTH and _differ_by_a_slip(volume, own):
            fact = phrase(
                "This short form gives volume {volume}, but {name} is cited at {address}",
                volume=volume,
                name=other.citation.name,
                address=address(key),
            )
            yield inconsistent(fact, phrase("check the volume"), other_key=key, other_start=other.citation.start)


def _differ_by_a_slip(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other) == 1


def _is_a_slip(one: str, other: str) -> bool:
    if is_docket(one) or is_open(one) or not _differ_by_a_slip(one, other):
        return False
    is_one_batch = split_key(one)[0] == split_key(other)[0] and abs(page_of(one) - page_of(other)) < _SAME_BATCH
    return sorted(one) == sorted(other) or not (is_database(one) and is_one_batch)


def _conflict(fact: str, other: Mention) -> Observation:
    advice = (
        phrase("a source has that one, so correct this one")
        if other.held.case
        else phrase("look both up, since one is wrong")
    )
    return inconsistent(fact, advice, other_key=other.citation.key, other_start=other.citation.start)


def _out_of_order(mention: Mention, context: Context) -> Iterator[Observation]:
    """No decision quotes, affirms or overrules a later one."""
    for link in mention.examination.links.get(mention.index, ()):
        earlier, later = context.mentions[link.earlier], context.mentions[link.later]
        first, second = _year(earlier), _year(later)
        if not first or not second or first <= second:
            continue
        other = later if mention is earlier else earlier
        # Where both years are right, the fault is in the words that join them, which bring in the second citation.
        if _is_dated(mention) and (not _is_dated(other) or mention.index < other.index):
            continue
        fact = phrase(
            "The text says “{words}”, but {case} ({second}) is older than {other_case} ({first})",
            words=link.words,
            case=_called(later),
            second=second,
            other_case=_called(earlier),
            first=first,
        )
        yield inconsistent(
            fact, phrase("check both years, and what one case did to the other"), other_key=other.citation.key
        )


def _year(mention: Mention) -> int | None:
    """What a bare "Id." or a name alone points to is too often a guess."""
    citation = mention.citation
    return citation.year if citation.form is Form.FULL or (citation.name and citation.text[0].isdigit()) else None


def _is_dated(mention: Mention) -> bool:
    return bool(mention.held.case and mention.held.case.year == mention.citation.year)


def _called(mention: Mention) -> str:
    full = mention.held.full
    return full.name if full.name and not full.name_is_inferred else mention.country.label(full)


def _of_another_court(mention: Mention, context: Context) -> Iterator[Observation]:
    """The sentence says that one court held a thing, and cites only another's case for it."""
    citation, courts = mention.citation, judiciary(mention.citation.jurisdiction)
    near = mention.examination.text[max(0, citation.start - _NEAR) : citation.end + _NEAR]
    if not citation.court or not _year(mention) or ("Circuit" not in near and "Supreme" not in near):
        return
    if not (sentence := sentence_of(mention)) or ANOTHER in sentence.words:
        return
    named = list(courts.named_in(sentence.words))
    if len(named) != 1:
        return
    [(court, start, end)] = named
    words = f"{sentence.words[:start]}that court{sentence.words[end:]}"
    is_of_the_case = bool(PHRASES.pattern("decided_it").search(words))
    is_support = PHRASES.pattern("held_so").match(words) and is_offered(sentence) and words.count(THIS) == 1
    if not (is_of_the_case or is_support) or is_disowned(words, start):
        return
    if not is_of_the_case and has_word("takes_sides", f"{words} {mention.claim.aside}"):
        return
    cited = (context.mentions[member].citation for member in (*sentence.cluster.members, *sentence.cluster.nested))
    if all(each.court and courts.is_another(court, each.court, is_of_the_case) for each in cited):
        name = mention.country.court_name
        fact = phrase(
            "The text speaks of the {court}, but this is cited as a decision of the {citation_court}",
            court=name(court),
            citation_court=name(citation.court),
        )
        yield inconsistent(fact, phrase("correct the sentence or the citation"), court=court)
