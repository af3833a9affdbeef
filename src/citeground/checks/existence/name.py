"""The rule `name-mismatch`: is the case at that address the one named?"""

import re

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import (
    case_evidence,
    describe,
    in_a_file,
    namesakes_evidence,
    namesakes_hint,
    sentences,
)
from citeground.checks.evidence.namesakes import is_plainly_another, years_agree
from citeground.checks.evidence.volume import is_one_page
from citeground.checks.existence.case import LOOK_IT_UP, wrong_page
from citeground.jurisdictions.added_words import differences
from citeground.jurisdictions.names import Likeness, is_popular_name, share_an_alphabet
from citeground.model.authority import Case, TextKind
from citeground.model.citation import Form
from citeground.model.finding import Rule
from citeground.model.keys import page_of, split_key
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import NOT_IN_CAPTION

_LONGEST_CAPTION = 160
_ENDS_IN_A_CAPTION = re.compile(r"(?i)\w\W{0,2} vs?\.? [^;:()“”]{1,90}[,(][\s*_]*\Z")
_COMPANION_HINT = phrase(
    "A case decided together with it may be cited there: see the caption and its note on that page."
)


def check_name(mention: Mention, context: Context) -> Observed:
    citation, found = mention.held.full, mention.held.cases
    name, label = citation.name, mention.country.label(citation)
    if not name or not citation.key:
        yield Observation.skipped(phrase("no name given") if citation.key else phrase("nothing to compare with"))
    elif found.match and mention.country.names.lacks_a_party(name, found.match):
        fact = phrase(
            "The index has only the start of the caption at {label}, “{name}”", label=label, name=found.match.name
        )
        yield Observation.unknown(
            Rule.NOT_COVERED, fact, phrase("check both parties"), evidence=case_evidence(found.match)
        )
    elif found.match:
        yield _word_for_word(mention, name, found.match)
    elif found.lead:
        there = phrase("{label} is {case}", label=label, case=describe(found.lead, with_address=False))
        advice = phrase(
            "{name} is thought to have been decided with it, which the note on that page would confirm", name=name
        )
        yield Observation.unknown(Rule.NOT_COVERED, there, advice, evidence=case_evidence(found.lead))
    elif nearest := _nearest(mention):
        yield _mismatch(mention, citation.key, name, nearest, context)
    elif agreed := found.agreed:
        fact = phrase(
            "Two sources agree that {label} is {case}, not {name}",
            label=label,
            case=describe(agreed, with_address=False),
            name=name.rstrip("."),
        )
        evidence, hint = case_evidence(agreed) | namesakes_evidence(found.namesakes), namesakes_hint(found.namesakes)
        yield Observation.contradicted(
            Rule.NAME_MISMATCH, fact, LOOK_IT_UP, source=agreed.source, evidence=evidence, aside=hint
        )
    else:
        yield Observation.skipped(phrase("nothing to compare with"))


def _word_for_word(mention: Mention, name: str, case: Case) -> Observation:
    """The name is near enough to be this case's, but "Maryland Casualty Co." is not "Maryland"."""
    captions = [caption for entry in mention.held.particulars.entries for caption in entry.names]
    if is_popular_name(name) or not (found := differences(name, captions, mention.country.names)):
        return Observation.confirmed(Rule.NAME_MISMATCH, case.source)
    there = phrase(
        "{label} is {case}{where}",
        label=mention.country.label(mention.held.full),
        case=describe(case, with_address=False),
        where=in_a_file(case),
    )
    words = [word for difference in found for word in difference.words]
    evidence = case_evidence(case) | {NOT_IN_CAPTION: words}
    if case.source.may_contradict and any(difference.is_plain for difference in found):
        fact = phrase("{there}, not {name}", there=there, name=name.rstrip("."))
        return Observation.contradicted(
            Rule.NAME_MISMATCH, fact, phrase("check the parties"), source=case.source, evidence=evidence
        )
    doubt = (
        phrase("whose caption lacks “{listed}”", listed=" ".join(words))
        if words
        else phrase("and the cited party may be another")
    )
    return Observation.unknown(
        Rule.NOT_COVERED,
        phrase("{there}, {doubt}", there=there, doubt=doubt),
        phrase("check the parties"),
        evidence=evidence,
    )


def check_unread_name(mention: Mention, _context: Context) -> Observed:
    """A name that the full citation did not bring to `check_name` must not pass for no name."""
    citation, case, names = mention.citation, mention.held.case, mention.country.names
    if not case or mention.held.full.name or not (written := citation.name or _caption_before(mention)):
        return
    letters = "".join(filter(str.isalnum, written.lower()))
    captions = ([word for party in names.parties(name) for word in names.rare_words(party)[:1]] for name in case.names)
    is_spelt_out = any(words and all(word in letters for word in words) for words in captions)
    if not is_spelt_out and not (citation.name and names.likeness(citation.name, case) is Likeness.SAME):
        there = phrase(
            "{label} is {case}", label=mention.country.label(mention.held.full), case=describe(case, with_address=False)
        )
        fact = phrase("{there}, which may not be the case that the text names", there=there)
        yield Observation.unknown(Rule.NOT_COVERED, fact, phrase("check the name"), evidence=case_evidence(case))


def _caption_before(mention: Mention) -> str | None:
    """The words of a caption that end just before the citation, though the grammar could not read them as one."""
    citation, citations = mention.citation, mention.examination.citations
    previous = citations[mention.index - 1] if mention.index else None
    start = max(citation.start - _LONGEST_CAPTION, previous.end if previous else 0)
    before = " ".join(mention.examination.text[start : citation.start].split())
    return before if citation.form is Form.FULL and _ENDS_IN_A_CAPTION.search(before) else None


def needs_text(mention: Mention, _context: Context) -> list[Case]:
    """The head matter of the case at that page names any case that was decided with it."""
    citation, found = mention.held.full, mention.held.cases
    if found.match or found.elsewhere_in_volume or not (citation.name and citation.key):
        return []
    leads = _reliable(mention) if found.lead else filter(None, [_nearest(mention)])
    return [case for case in leads if case.record and case.last_page]


def _reliable(mention: Mention) -> list[Case]:
    listed = mention.held.cases.listed
    return [case for case in listed if case.source.may_accuse] or [case for case in listed if case.source.is_a_file]


def _nearest(mention: Mention) -> Case | None:
    """Of those that share a page, the one that runs on from it is the one that a citation is likeliest to mean."""
    name, likeness = mention.held.full.name or "", mention.country.names.likeness
    return max(_reliable(mention), key=lambda case: (likeness(name, case), case.last_page or 0), default=None)


def _mismatch(mention: Mention, key: str, name: str, nearest: Case, context: Context) -> Observation:
    citation, found = mention.held.full, mention.held.cases
    there = phrase(
        "{label} is {case}{where}",
        label=mention.country.label(citation),
        case=describe(nearest, with_address=False),
        where=in_a_file(nearest),
    )
    evidence, hint = case_evidence(nearest) | namesakes_evidence(found.namesakes), namesakes_hint(found.namesakes)
    coverages = context.corpus.coverages(split_key(key)[0])
    is_among_orders = any(map(is_one_page, found.listed))
    if citation.name_is_inferred and is_among_orders:
        # An order in a case's history, such as "cert. denied", is often listed under another party's name.
        advice = phrase("check that one of them is in this case")
        return Observation.unknown(
            Rule.NOT_COVERED, phrase("{there}, on a page of orders", there=there), advice, evidence=evidence
        )
    if right := found.elsewhere_in_volume:
        return wrong_page(there, key, right, phrase("page"), evidence)
    lacks_orders = any(volume.last_page for volume in coverages) or bool(coverages and is_one_page(nearest))
    if not (found.coverage or nearest.source.is_a_file) and lacks_orders:
        fact = phrase("{there}, but many orders share such a page and few of them are listed", there=there)
        return Observation.unknown(Rule.NOT_COVERED, fact, LOOK_IT_UP, evidence=evidence, aside=hint)
    if not any(share_an_alphabet(name, caption) for caption in nearest.names):
        advice = phrase("check that {name} is the same name in another alphabet", name=name)
        return Observation.unknown(Rule.NOT_COVERED, there, advice, evidence=evidence)
    if is_popular_name(name):
        advice = phrase("check whether that is also called the {name}", name=name.removeprefix("The "))
        return Observation.unknown(Rule.NOT_COVERED, there, advice, evidence=evidence)
    if mention.country.may_be_a_nickname(name):
        advice = phrase(
            "the law reports may call it {name}, after a ship or to spare a party, so check that", name=name
        )
        return Observation.unknown(Rule.NOT_COVERED, there, advice, evidence=evidence)
    # Another source's caption, in a hole of the one that holds the volume, may be one that was changed later.
    holders = {claim.source.id for claim in coverages}
    is_as_printed = bool(found.coverage) and any(case.source.id in holders for case in found.listed)
    is_alone_on_its_page = not is_among_orders and not _may_share_page(key, context)
    leads = _with_unknown_companions(mention, context)
    is_of_that_year = any(not citation.year or years_agree(citation, case) for case in leads)
    return Observation.contradicted(
        Rule.NAME_MISMATCH,
        phrase("{there}, not {name}", there=there, name=name.rstrip(".")),
        is_proof=is_as_printed and is_alone_on_its_page and not leads and is_plainly_another(citation, nearest),
        source=nearest.source,
        evidence=evidence,
        aside=sentences(hint, _COMPANION_HINT if is_of_that_year else ""),
    )


def _with_unknown_companions(mention: Mention, context: Context) -> list[Case]:
    """The decisions at that page, unless their dockets or their head matter show every case that they decided."""
    court = mention.country.companions.court
    leads = [case for case in mention.held.cases.listed if case.court and case.court == court]
    texts = (text for case in leads if case.record for text in context.corpus.texts(case.record))
    is_whole = any(case.has_every_caption for case in leads) or any(text.kind is TextKind.HEAD_MATTER for text in texts)
    return [] if is_whole else leads


def _may_share_page(key: str, context: Context) -> bool:
    """Among one-page decisions, a source may lack another that starts on the same page."""
    return bool(context.corpus.cases(f"{split_key(key)[0]} {page_of(key) + 1}"))
