"""Ask the forum's hierarchy how far one mention of a case binds it."""

import re
from dataclasses import replace

from citeground.checks.context import Context, Mention
from citeground.checks.forum.foreign_law import is_foreign
from citeground.checks.forum.sentence import cluster_of
from citeground.jurisdictions.registry import judiciary
from citeground.model.claim import Force
from citeground.model.forum import BindingForce, Forum, Precedent, persuasive, unknown
from citeground.model.language import phrase

_WHAT_FOLLOWS = 80
# Only the US grammar says where a citation ends: ", at [12] (Lord Reed, dissenting)"
_TAIL = re.compile(r"(?:[\s,]*(?:\([^()]*(?:\(E\))?\)|\[[0-9]+\]|at\b|paras?\b\.?|[0-9][0-9A-H–-]*|per [^.;()]*))*")
# "(Scalia, J., dissenting)", but not "(quoting Roe (Scalia, J., dissenting))" or "(rejecting the dissent)"
_SEPARATE = re.compile(
    r"""(?: \b (?: JJ?\.? | LJ | JSC | Justice | Judge ) ,? \s | \( | \b (?: Lord | Lady | Baroness ) \s \w+ ,? \s )
        (?: specially \s )? (?: (?P<dissent> dissent(?:ing)? ) | (?P<concurrence> concurr(?:ing|ence) ) | plurality )
        (?! \s (?: opinion \s )? omitted )""",
    re.VERBOSE,
)
_OF_ANOTHER = re.compile(r"\((?:citing|quoting|adopting|discussing)\b")
_SEPARATE_BEFORE = re.compile(
    r"""(?: \b (?P<dissent> dissent ) (?: ing \s opinion )? \s in
        | \b concurr(?: ence | ing \s opinion ) \s in ) [\s*_]* \Z
      | (?P<opinion> \b окрем\w+ \s думк\w+ ) [^;\n]* \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_REVIEW_REFUSED = re.compile(r"\b(?:den(?:ied|\.)|dism|ref(?:used|'d)|grant)")


def force_of(mention: Mention, forum: Forum, context: Context) -> BindingForce:
    if is_foreign(mention, forum):
        return persuasive(phrase("it is another country's decision"))
    if _REVIEW_REFUSED.search(mention.held.full.history or ""):
        return persuasive(phrase("an order on a request for review decides no point of law"), is_sure=False)
    weigh, precedent = judiciary(forum.jurisdiction).weigh, _precedent(mention, context)
    binding = weigh(precedent, forum)
    known, cited = mention.held.particulars, precedent.cited_court
    is_disputed = known.placed and cited and cited != precedent.court and not known.placed.source.may_accuse
    if is_disputed and weigh(replace(precedent, court=cited), forum).force is not binding.force:
        return unknown(phrase("the citation and a source that is not always right differ on the court"))
    if binding.force is Force.PERSUASIVE:
        return binding
    if separate := _separate_opinion(mention):
        return separate
    if binding.force is Force.BINDING and not known.court:
        return unknown(phrase("{reason}, but no source confirms its court", reason=binding.reason))
    return binding


def _precedent(mention: Mention, context: Context) -> Precedent:
    full, case, text = mention.held.full, mention.held.case, mention.examination.text
    whole, placed = mention.examination, mention.held.particulars.placed
    # The years in a source that may only confirm are often those of the volume.
    year = case.year if case and case.year and (case.source.may_accuse or not full.year) else full.year
    return Precedent(
        jurisdiction=full.jurisdiction,
        court=(placed.court if placed else None) or full.court or mention.held.particulars.court,
        cited_court=full.court,
        keys=tuple(key for key in (full.key, *full.parallel, *(case.keys if case else ())) if key),
        year=year,
        decided=case.decided if case else None,
        is_recent=not year or year >= min(context.as_of.year, whole.latest_year or context.as_of.year) - 1,
        written=_written(text, full.start, full.end, full.full_end),
        sentence=lambda: f"{mention.claim.sentence} {mention.claim.aside}" if cluster_of(mention) else "",
        document_says=whole.says,
    )


def _written(text: str, start: int, end: int, full_end: int | None) -> str:
    tail = None if full_end else _TAIL.match(text, end, end + _WHAT_FOLLOWS)
    return " ".join(text[start : tail.end() if tail else full_end].split())


def _separate_opinion(mention: Mention) -> BindingForce | None:
    citation, text = mention.citation, mention.examination.text
    own = _OF_ANOTHER.split(_written(text, citation.start, citation.end, citation.full_end))[0]
    start = citation.start if citation.full_start is None else citation.full_start
    found = _SEPARATE.search(own) or _SEPARATE_BEFORE.search(text, max(0, start - 2 * _WHAT_FOLLOWS), start)
    if not found:
        return None
    if found.lastgroup == "dissent":
        return persuasive(phrase("a dissent is not the court's holding"))
    if found[0].endswith("plurality"):
        return unknown(phrase("a plurality opinion binds only on the narrowest ground that a majority shares"))
    # Marks v. United States, 430 U.S. 188: where no opinion has a majority, a concurrence can state the holding.
    return persuasive(phrase("a separate opinion is not the court's holding"), is_sure=False)
