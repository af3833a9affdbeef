"""Read a lawyer's downloads, each once."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath
from typing import Any, Self

from citeground.corpus.supplied.prints import Print, as_fields, from_fields, prints_in
from citeground.documents import read_bytes
from citeground.model.authority import OWN_FILES, Provenance
from citeground.model.document import Document
from citeground.model.errors import DocumentError
from citeground.model.facts import Fact
from citeground.model.language import phrase

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Download:
    """One file, which may have been inside a zip."""

    source: str
    day: date
    """When it was saved."""
    digest: str = ""
    """Of its text."""
    prints: tuple[Print, ...] = ()
    trouble: str = ""
    """Why it could not be read, in whole or in part."""

    def provenance(self, number: int) -> Provenance:
        """That of one of its prints."""
        title = phrase("your file {name}", name=file_name(self.source))
        return Provenance(id=OWN_FILES, title=title, origin=f"{self.source}#{number}", as_of=self.day, may_accuse=False)

    def facts(self) -> Iterator[Fact]:
        for number, each in enumerate(self.prints):
            yield from each.facts(self.provenance(number), f"own:file/{self.digest}-{number}")

    def as_fields(self) -> dict[str, object]:
        """In values that JSON can hold, for the cache and the service's database."""
        own = {"source": self.source, "day": self.day.isoformat(), "digest": self.digest, "trouble": self.trouble}
        return {"version": FORMAT_VERSION, **own, "prints": list(map(as_fields, self.prints))}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(
            source=fields["source"],
            day=date.fromisoformat(fields["day"]),
            digest=fields["digest"],
            prints=tuple(map(from_fields, fields["prints"])),
            trouble=fields["trouble"],
        )


def file_name(source: str) -> str:
    return PurePosixPath(source.replace("\\", "/")).name.encode(errors="replace").decode()


def digest_of(document: Document) -> str:
    return hashlib.sha256(document.text.encode(errors="replace")).hexdigest()[:20]


def downloads_in(data: bytes, source: str, day: date) -> list[Download]:
    """One for the file, or for each file inside it. What cannot be read is among them, with the cause."""
    try:
        whole = read_bytes(data, source)
    except DocumentError as error:
        return [Download(source=source, day=day, trouble=error.cause)]
    unread = (Download(source=error.source, day=day, trouble=error.cause) for error in whole.skipped)
    return [*(_download(part, day) for part in whole.parts), *unread]


def _download(document: Document, day: date) -> Download:
    if document.is_unreadable:
        return Download(source=document.source, day=day, trouble=document.why_unreadable)
    trouble = f"some of its pages have no readable text. {document.unreadable_advice}" * bool(document.unreadable_pages)
    prints = tuple(prints_in(document))
    return Download(source=document.source, day=day, digest=digest_of(document), prints=prints, trouble=trouble)


def moved(downloads: Sequence[Download], source: str, to: str, day: date) -> list[Download]:
    """The same content, found at another path."""
    return [replace(each, source=to + each.source.removeprefix(source), day=day) for each in downloads]
