"""What a lawyer's download holds: a print of each decision or provision in it."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import PurePosixPath
from typing import Any

from citeground.corpus.sources.own_tables.texts import Wording
from citeground.corpus.supplied.decisions import other_citations, parted
from citeground.corpus.supplied.heads import Head, head_of, lone_citations
from citeground.corpus.supplied.layout import without_furniture
from citeground.corpus.supplied.provisions import key_opening, provisions_in, words_of
from citeground.corpus.supplied.splitting import Piece, pieces_of
from citeground.jurisdictions.us.dockets import key_of_core
from citeground.model.authority import Case, Provenance, Provision, Text, TextKind
from citeground.model.document import Document
from citeground.model.facts import Fact
from citeground.model.keys import country_of

_IN_A_BATCH = re.compile(r"\A[0-9]{1,3} ?[-.] (?=\D)|\s?\([0-9]{1,2}\)\Z| - Google Scholar\Z")
_A_PAGE_OF_THE_WEB = (".html", ".htm", ".mht", ".mhtml")


@dataclass(frozen=True, slots=True, kw_only=True)
class Print:
    """One authority, as one file has it."""

    texts: tuple[Wording, ...]
    head: Head | None = None
    """None for a provision, and for a decision that does not say which it is."""
    names: tuple[str, ...] = ()
    """Without a head, what the file and its first line are called."""
    provision: str | None = None
    is_only_named: bool = False
    """Only the file's name says which provision it is."""
    last_page: int | None = None

    def facts(self, source: Provenance, record: str) -> Iterator[Fact]:
        """A print confirms only what it has in its head."""
        if self.provision and not self.is_only_named:
            yield Provision(key=self.provision, source=source)
        elif head := self.head:
            is_american = not head.addresses or country_of(head.addresses[0]) == "us"
            dockets = filter(None, (key_of_core(head.court, core) for core in head.dockets if is_american))
            case = Case(
                keys=(*head.addresses, *dockets),
                names=head.names,
                source=source,
                court=head.court,
                year=head.year,
                last_page=self.last_page,
                record=record,
            )
            # A decision that was signed on one day and filed on another is cited by either.
            yield from [replace(case, decided=day, year=day.year) for day in head.days] or [case]
        elif not self.provision:
            yield Case(keys=(record,), names=self.names, source=source, record=record)
        for kind, author, body, pages in self.texts:
            yield Text(of=self.provision or record, kind=kind, author=author, body=body, pages=pages, source=source)


def prints_in(document: Document) -> list[Print]:
    path = PurePosixPath(document.source.replace("\\", "/"))
    name = " ".join(_IN_A_BATCH.sub("", path.stem.replace("_", " ").strip()).split())
    is_whole = path.suffix.lower() in _A_PAGE_OF_THE_WEB
    pieces = list(pieces_of(document))
    # A merged file's name is no one authority's.
    name = name if len(pieces) == 1 else ""
    return [each for piece in pieces for each in _prints(piece, name, is_whole or piece.is_whole)]


def _prints(piece: Piece, name: str, is_whole: bool) -> Iterator[Print]:
    head = head_of(piece.text)
    if head.is_a_decisions:
        listed = (key for each in lone_citations(other_citations(piece.text)) for key in (each.key, *each.parallel))
        addresses = tuple(dict.fromkeys([*head.addresses, *filter(None, listed)]))
        texts, paged_by, last_mark = parted(piece, addresses)
        head = replace(head, addresses=tuple(sorted(addresses, key=lambda key: key != paged_by)))
        yield Print(texts=tuple(texts), head=head, last_page=last_mark if is_whole and paged_by else None)
        return
    # A file's name seldom has a section sign.
    named = None if lone_citations(name) else key_opening(re.sub(r"(?<=\D) (?=[0-9][\w.-]*\Z)", " § ", name))
    named = key_opening(name) or named
    if provisions := provisions_in(piece.text, named):
        yield from (Print(texts=_as_a_provision(words), provision=key) for key, words in provisions.items())
    elif named:
        words = words_of(without_furniture(piece.text))
        yield Print(texts=_as_a_provision(words), provision=named, is_only_named=True)
    else:
        names = [re.sub(r" vs?\.? ", " v. ", name, flags=re.IGNORECASE), *head.names[:1] * bool(head.addresses)]
        yield Print(texts=tuple(parted(piece, ()).texts), names=tuple(filter(None, names)) or ("an unnamed text",))


def _as_a_provision(words: str) -> tuple[Wording, ...]:
    return (Wording(TextKind.PROVISION, None, words, ()),)


def as_fields(each: Print) -> dict[str, object]:
    head = each.head and asdict(each.head) | {"days": [day.isoformat() for day in each.head.days]}
    return {field.name: getattr(each, field.name) for field in dataclasses.fields(Print)} | {"head": head}


def from_fields(fields: dict[str, Any]) -> Print:
    texts = (
        Wording(TextKind(kind), author, body, tuple(map(tuple, pages))) for kind, author, body, pages in fields["texts"]
    )
    if head := fields["head"]:
        lists = {name: tuple(head[name]) for name in ("addresses", "names", "dockets")}
        head = Head(**head | lists | {"days": tuple(map(date.fromisoformat, head["days"]))})
    return replace(Print(**fields), texts=tuple(texts), head=head, names=tuple(fields["names"]))
