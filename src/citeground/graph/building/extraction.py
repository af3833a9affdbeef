"""Turn one decision's text into its row in a shard."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from citeground.corpus.layers import builtin_corpus
from citeground.documents.limits import MAX_CHARACTERS
from citeground.graph.building.entries import Entry, Skip, date_of
from citeground.graph.identity import case_addresses, fixed_order, provision_id
from citeground.graph.manifest import UNDATED
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.scanning.scanner import scan
from citeground.jurisdictions.ua.benches import LOWER
from citeground.jurisdictions.us.captions import NAMES
from citeground.model.citation import Citation, Form, Kind
from citeground.model.document import Document
from citeground.model.keys import is_open, split_key
from citeground.model.protocols import Holdings

UNTAGGED = 0
# All that differs between one text as RTF, as a page and in a table. The last two bytes are a no-break space.
_SPACING = b" \t\r\n\f\v\xc2\xa0"
_FIRST_WORDS = re.compile(r"(?:\A|\bvs?\b\.?)\W*(?:(?:in re|ex parte|the) )*(\w+)")
_UKRAINIAN = re.compile("[іїєІЇЄ]")
_PAGE = re.compile(r", (?:(?<=[Aa]nte, )|(?<=[Pp]ost, ))(?:(?:pp?\.|at|page) )?([0-9]{1,4})\b")
_NAME_REACH = 120


def row_of(entry: Entry) -> dict[str, Any] | Skip:
    if len(entry.text) > MAX_CHARACTERS:
        return Skip(entry.source, f"over the limit of {MAX_CHARACTERS:,} characters")
    try:
        digest = number_of(entry.text.encode().translate(None, _SPACING))
    except UnicodeEncodeError:
        return Skip(entry.source, "is not valid text; save the file in UTF-8")
    own, is_listed = _addresses(entry.keys, entry.name)
    day, year = date_of(entry)
    law_of = day or (date(year, 7, 1) if year else date.today())
    citations = scan(Document(text=entry.text), law_of, builtin_corpus())
    citations += in_the_same_volume(entry.text, own[0], builtin_corpus()) if is_listed else ()
    cites, parallels = _edges(citations, law_of, {*own, *entry.keys})
    parallels |= set() if is_listed else {(other, own[0]) for other in own[1:]}
    tag, identity = _identity(entry, own if is_listed else sorted(own, key=fixed_order), day, digest)
    return {
        "decision": number_of(identity.encode()),
        "id": entry.id or (own[0] if own else entry.file_number or f"{digest:016x}"),
        "name": entry.name,
        "court": entry.court,
        "day": day,
        "year": year or UNDATED,
        "jurisdiction": _jurisdiction(entry.text, own, citations),
        "keys": own,
        "source": entry.source.encode(errors="replace").decode(),
        "digest": digest,
        "tag": number_of(tag.encode()) if tag else UNTAGGED,
        "cites": cites,
        "parallels": sorted(parallels),
        "text": entry.text,
    }


def _identity(entry: Entry, own: Sequence[str], day: date | None, digest: int) -> tuple[str, str]:
    """What its source calls it, if anything, and what makes it one decision."""
    if own:
        # Orders share a page, so the name counts too: the index's, or the words of it that sources agree on.
        listed = [case for case in builtin_corpus().cases(own[0]) if case.source.may_accuse]
        same = (case.name for case in listed if not entry.name or NAMES.likeness(entry.name, case) is Likeness.SAME)
        tag = " ".join([own[0], *_FIRST_WORDS.findall(next(same, entry.name or "").lower())[:2]])
        return tag, tag
    if entry.id:
        # Two tables may each number their rows from 1. Those of one day are told apart in `namesakes`.
        return entry.id, f"{entry.id} {day or digest}"
    return "", f"{digest} {day}"


def _edges(
    citations: Sequence[Citation], day: date, own: set[str]
) -> tuple[list[tuple[str, int, str, str | None]], set[tuple[str, str]]]:
    """Each authority with its number of citations, kind and name; and the addresses written as one case's."""
    counts: Counter[str] = Counter()
    described: dict[str, tuple[str, str | None]] = {}
    filed: dict[str, str] = {}
    parallels: set[tuple[str, str]] = set()
    for citation in citations:
        # A Ukrainian case's key stands here for the Supreme Court's rulings in it.
        if not (key := citation.key) or is_open(key) or citation.court in LOWER:
            continue
        name = None
        if citation.kind is not Kind.CASE:
            authority = provision_id(key, day)
        elif citation.form is Form.SHORT and key in filed:
            authority = filed[key]
        else:
            name = None if citation.name_is_inferred else citation.name
            (authority, *others), is_listed = _addresses((key, *citation.parallel), name)
            filed[key] = authority
            parallels.update(() if is_listed else ((other, authority) for other in others))
        # A report starts with its own citation.
        if authority not in own and key not in own:
            counts[authority] += 1
            if name or authority not in described:
                described[authority] = citation.kind.value, name
    return [(authority, count, *described[authority]) for authority, count in counts.items()], parallels


@lru_cache(maxsize=32_768)
def _addresses(keys: tuple[str, ...], name: str | None) -> tuple[tuple[str, ...], bool]:
    return case_addresses(keys, name, builtin_corpus())


def _jurisdiction(text: str, own: Sequence[str], citations: Sequence[Citation]) -> str | None:
    if own:
        return own[0].partition(":")[0]
    if cited := Counter(citation.jurisdiction for citation in citations):
        return cited.most_common(1)[0][0]
    return "ua" if _UKRAINIAN.search(text) else None


def number_of(data: bytes) -> int:
    return int.from_bytes(hashlib.sha256(data).digest()[:8]) >> 1


def in_the_same_volume(text: str, own_key: str, holdings: Holdings) -> list[Citation]:
    """The same words point to a page of a dissent, so a case must start there, and be named just before."""
    found = []
    for page in _PAGE.finditer(text):
        key, before = f"{split_key(own_key)[0]} {page[1]}", text[max(0, page.start() - _NAME_REACH) : page.start()]
        names = (name for case in holdings.cases(key) if case.source.may_accuse for name in case.names)
        if any(stem.capitalize() in before for name in names for stem in NAMES.stems(name)):
            found.append(
                Citation(key=key, kind=Kind.CASE, jurisdiction="us", text=page[1], start=page.start(1), end=page.end())
            )
    return found
