"""The rules `subsection-not-found` and `subsection-unchecked`: does the provision have the cited part?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain

from citeground.checks.cited_text import edition_of, means_an_earlier_text
from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import source_evidence
from citeground.checks.evidence.outline import find_in
from citeground.checks.existence.enactment import is_a_page_of_it
from citeground.model.authority import Act, Presence, Provenance, Subdivision, Text
from citeground.model.claim import PartSearch
from citeground.model.finding import Rule
from citeground.model.history import RevisionKind
from citeground.model.keys import is_in_a_gazette
from citeground.model.language import phrase
from citeground.model.observation import Observation, Outcome
from citeground.model.report import NO_TEXT

_UNDATED_TEXT_REACHES_BACK = timedelta(days=365)
_MOST_NAMED = 16
_CONFIRMED = Observation.confirmed(Rule.SUBSECTION_NOT_FOUND)
_CHANGES = RevisionKind.AMENDED, RevisionKind.LAST_CREDITED
_LEAST_DOUBT_FIRST = Outcome.CONFIRMED, Outcome.UNKNOWN, Outcome.CONTRADICTED
# The list of the US Code's parts has those that were removed since this year.
_FIRST_LISTED_EDITION = 2013


def check_subsection(mention: Mention, context: Context) -> Observed:
    """A list is confirmed only if each of its members is."""
    members = mention.country.pins.members(mention.citation.pin or "")
    if len(members) == 1:
        yield from _check_part(mention, context)
        return
    each_part = [min((_of_a_member(mention, pin) for pin in readings), key=_doubt) for readings in members]
    doubted = [seen for seen in each_part if _doubt(seen)]
    yield from chain.from_iterable(doubted or each_part[:1])


def _of_a_member(mention: Mention, pin: str) -> list[Observation]:
    alone = Mention(mention.context, mention.index, replace(mention.citation, pin=pin), mention.held)
    return list(_check_part(alone, mention.context))


def _doubt(seen: Sequence[Observation]) -> int:
    return max(_LEAST_DOUBT_FIRST.index(each.outcome) for each in seen)


def _check_part(mention: Mention, context: Context) -> Iterator[Observation]:
    """A text of the right date has the last word. Without one, the list of the provision's parts speaks."""
    texts, pins = [copy.text for copy in mention.held.wording.copies], mention.country.pins
    searches = [(text, pins.find_part(mention.citation.pin or "", text.body)) for text in texts]
    lacking = [(text, search) for text, search in searches if search]
    telling = [(text, search) for text, search in lacking if _speaks_for(text, mention)]
    is_known = pins.is_known(mention.citation) or is_a_page_of_it(mention, context)
    having = [text for text, search in lacking if not search.missing]
    if is_known or any(text.period.start for text in having):
        yield _CONFIRMED
    elif having:
        yield _added_since(mention, min(text.source.as_of for text in having)) or _CONFIRMED
    elif telling and not mention.citation.acknowledged:
        text, search = telling[0]
        yield _missing(mention, search, phrase("its text of {day}", day=text.source.as_of), text.source)
    elif listed := _by_the_outline(mention, context):
        yield listed
    elif not mention.held.exists and mention.held.provisions.coverage and (meant := _meant(mention)):
        yield Observation.contradicted(
            Rule.SUBSECTION_NOT_FOUND, phrase("{meant} may be meant", meant=meant), phrase("correct the citation")
        )
    elif not lacking:
        yield from _unconfirmed(mention, phrase("its text does not number that part") if texts else NO_TEXT)
    else:
        yield from _unconfirmed(mention, phrase("the text held is of another date, or may be only a part"))


def _by_the_outline(mention: Mention, context: Context) -> Observation | None:
    pins, found, day = mention.country.pins, mention.held.provisions, context.as_of
    provision = found.act if found.is_whole_act else found.provision
    if not provision:
        return None
    outline = next((each for each in context.corpus.outlines(provision.key) if (each.since or day) <= day), None)
    if not outline:
        return None
    pin, source = mention.citation.pin or "", outline.source
    if pins.is_listed(pin, outline.parts):
        return _added_since(mention, source.as_of) or Observation.confirmed(Rule.SUBSECTION_NOT_FOUND, source)
    if not (path := pins.path_of(pin)):
        return None
    place = find_in(outline, path)
    if place.part and place.part.presence is Presence.PRESENT:
        return None
    is_in_force = provision.period.includes(day) if isinstance(provision, Act) else provision.in_force_on(day)
    if not source.may_accuse or not is_in_force:
        return None
    if place.part:
        return _former(mention, place.part, source)
    if not place.missing or _may_use_older_numbers(mention):
        return None
    beside = [label for label in place.beside if pins.are_of_one_unit(label, place.missing[-1])]
    if pins.may_be_unlisted(place.missing, beside, (day - source.as_of).days):
        return None
    search = PartSearch(pins.pin_of(place.missing), tuple(pins.pin_of([label]) for label in beside))
    return _missing(mention, search, phrase("the list of its parts of {day}", day=source.as_of), source)


def _added_since(mention: Mention, seen: date) -> Observation | None:
    """A part that was there on a later day may have come with an amendment in between."""
    day, provision = mention.context.as_of, mention.held.provisions.provision
    if day >= seen or not provision:
        return None
    changes = [each.on for each in mention.context.corpus.revisions(provision.key) if each.kind in _CHANGES]
    if not (last := max((on for on in changes if day < on <= seen), default=None)):
        return None
    fact = phrase(
        "{label} has a part {pin}, but was amended on {last}, so nothing shows that it had one on {day}",
        label=mention.country.label(mention.citation),
        pin=mention.citation.pin,
        last=last,
        day=day,
    )
    evidence = {"part": mention.citation.pin, "amended": last.isoformat()}
    return Observation.unknown(
        Rule.SUBSECTION_UNCHECKED, fact, phrase("read the edition that is meant"), evidence=evidence
    )


def _may_use_older_numbers(mention: Mention) -> bool:
    """It says that it means an earlier edition, or it stands in another writer's words."""
    citation, examination = mention.citation, mention.examination
    if citation.acknowledged or (edition_of(mention) or _FIRST_LISTED_EDITION) < _FIRST_LISTED_EDITION:
        return True
    is_quoted = any(each.start <= citation.start < each.end for each in examination.quotations)
    return is_quoted or citation.signal == "quoting" or mention.context.admissions.of_bad_law(citation)


def _former(mention: Mention, part: Subdivision, source: Provenance) -> Observation:
    day, pin = mention.context.as_of, mention.country.pins.pin_of(part.path)
    gone_by = min(source.as_of, date(part.last_year or source.as_of.year, 12, 31))
    fact = phrase(
        "{label} once had a part {pin}, which was gone by {gone_by}",
        label=mention.country.label(mention.citation),
        pin=pin,
        gone_by=gone_by,
    )
    evidence = {"former": pin, "gone_by": gone_by.isoformat()} | source_evidence(source)
    if day < gone_by or _may_use_older_numbers(mention):
        return Observation.unknown(
            Rule.SUBSECTION_UNCHECKED, fact, phrase("read the edition that is meant"), evidence=evidence
        )
    advice = phrase("it was repealed or renumbered, though it may still govern earlier facts")
    return Observation.contradicted(Rule.NOT_IN_FORCE, fact, advice, source=source, evidence=evidence)


def _missing(mention: Mention, search: PartSearch, where: str, source: Provenance) -> Observation:
    only = phrase(", only {listed}", listed=", ".join(search.beside)) if 0 < len(search.beside) <= _MOST_NAMED else ""
    meant = _meant(mention)
    evidence = {"missing": search.missing, "beside": list(search.beside)} | source_evidence(source)
    return Observation.contradicted(
        Rule.SUBSECTION_NOT_FOUND,
        phrase(
            "{label} has no {missing} in {where}{only}",
            label=mention.country.label(mention.citation),
            missing=search.missing,
            where=where,
            only=only,
        ),
        phrase("{meant} may be meant", meant=meant)
        if meant
        else phrase("correct the citation, or say which edition is meant"),
        source=source,
        evidence=evidence | ({"meant": meant} if meant else {}),
    )


def _meant(mention: Mention) -> str | None:
    """The real provision whose number has been split into a section and a subsection."""
    country, corpus = mention.country, mention.context.corpus
    other = country.pins.run_together(mention.citation)
    if not other or not other.key or not corpus.provisions(other.key):
        return None
    path = country.pins.path_of(other.pin or "")
    if path and any(find_in(outline, path).missing for outline in corpus.outlines(other.key)[:1]):
        return None
    return country.label(other) + (other.pin or "")


def _unconfirmed(mention: Mention, reason: str) -> Iterator[Observation]:
    yield Observation.skipped(reason)
    if is_in_a_gazette(mention.citation.key or ""):
        return
    # Of a provision that is not known to exist, or a part that cannot exist, that is all that need be said.
    if mention.held.exists and not any(mention.country.impossibilities(mention.held.full, mention.context.today)):
        pin = mention.citation.pin
        fact = phrase("The provision exists, but nothing at hand confirms that it has a part {pin}", pin=pin)
        yield Observation.unknown(
            Rule.SUBSECTION_UNCHECKED, fact, phrase("read it in the source"), evidence={"part": pin}
        )


def _speaks_for(text: Text, mention: Mention) -> bool:
    if means_an_earlier_text(mention, text):
        return False
    day = mention.context.as_of
    is_recent = bool(text.period.start) or day >= text.source.as_of - _UNDATED_TEXT_REACHES_BACK
    return text.source.may_contradict and text.period.includes(day) and is_recent
