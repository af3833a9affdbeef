"""Does each link lead to the authority that its words name?"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from citeground.checks.engine import Checked
from citeground.checks.evidence.namesakes import names_of
from citeground.checks.verdict import finding_of
from citeground.guard.objection import Fault
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.registry import key_at
from citeground.model.citation import Kind
from citeground.model.finding import Rule
from citeground.model.keys import country_of, holds, series_of
from citeground.model.language import phrase
from citeground.model.observation import Observation
from citeground.model.report import CheckedCitation

if TYPE_CHECKING:
    from citeground.guard.sources import Sources

_LINK = re.compile(r"""\[(?P<words>[^\[\]\n]{1,400})\]\(<?(?P<url>https?://[^\s)>]{1,500})>?(?:\s"[^"\n]{0,200}")?\)""")
# /opinion/107729/terry-v-ohio/
_PARTIES = re.compile(r"/(?P<name>[a-z0-9-]{1,150}-v-[a-z0-9-]{1,150})/?(?:[?#]|$)")


def misleading_links(answer: Checked, sources: "Sources | None") -> Iterator[Fault]:
    """Only the address is read: no page is fetched."""
    text = answer.examination.text
    for link in _LINK.finditer(text) if "](" in text else ():
        (start, end), url = link.span("words"), link["url"]
        extents = zip(answer.report.citations, answer.examination.prose.extents, strict=True)
        named = [citation for citation, (first, last) in extents if first < end and start < last]
        if named and all(_leads_elsewhere(url, citation, sources) for citation in named):
            fact = phrase("The link {url} leads to another authority than {label}", url=url, label=named[0].label)
            seen = Observation.noted(Rule.LINK_MISMATCH, fact, phrase("correct the link"), evidence={"url": url})
            yield Fault(finding_of(seen), link.start(), link.end(), named[0].key)


def _leads_elsewhere(url: str, citation: CheckedCitation, sources: "Sources | None") -> bool:
    own = {key for key in (citation.key, *citation.parallel) if key}
    target = key_at(url)
    if citation.kind is not Kind.CASE:
        page = key_at(citation.link or "")
        return bool(target and page and not (target == page or holds(target, page) or holds(page, target)))
    there = [each for each in sources.given if url in each.urls and each.keys] if sources else []
    if own and there and not target:
        return all(own.isdisjoint(each.keys) for each in there)
    if target and own:
        own = own.union(*(each.keys for each in sources.given if not own.isdisjoint(each.keys))) if sources else own
        # In another reporter, it may be a parallel address.
        is_comparable = country_of(target) != citation.jurisdiction or "§" in target
        is_comparable |= bool(series_of(target)) and series_of(target) in map(series_of, own)
        return is_comparable and target not in own
    name, slug = citation.name or (citation.authority and citation.authority.name), _PARTIES.search(url)
    if not name or not slug:
        return False
    linked = slug["name"].replace("-", " ").title().replace(" V ", " v. ")
    return names_of(citation).compare(name, linked) is Likeness.DIFFERENT
