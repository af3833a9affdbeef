"""The one file that says which others make up the graph. Replacing it is what commits a change."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from citeground.model.errors import GraphError

MANIFEST = "graph.json"
FORMAT_VERSION = 1
UNDATED = 0
"""The year of a decision that has none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    """Decisions that were added together. Its files change only to lose those that a later batch replaces."""

    name: str
    decisions: int
    years: list[int]
    has_aliases: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """Totals of the first `batches`, which are all that a reader sees while a build is under way."""

    name: str
    batches: int
    counts: str | None
    decisions: int
    authorities: int
    edges: int
    jurisdictions: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    batches: tuple[Batch, ...] = ()
    counts: str | None = None
    """The name of the table of published counts."""
    summary: Summary | None = None

    @property
    def is_summarised(self) -> bool:
        return bool(self.summary and (self.summary.batches, self.summary.counts) == (len(self.batches), self.counts))

    @property
    def unfinished(self) -> tuple[Batch, ...]:
        """The batches of a build that is under way, or was stopped."""
        return self.batches[self.summary.batches if self.summary else 0 :]

    def to_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT_VERSION, **asdict(self)}).encode()

    @classmethod
    def from_bytes(cls, data: bytes, source: str) -> Self:
        try:
            fields = json.loads(data)
            if fields["format"] > FORMAT_VERSION:
                raise GraphError(
                    f"{source}: has format {fields['format']}, from a newer citeground; upgrade to read it"
                )
            return cls(
                batches=tuple(Batch(**batch) for batch in fields["batches"]),
                counts=fields["counts"],
                summary=fields["summary"] and Summary(**fields["summary"]),
            )
        except (ValueError, LookupError, TypeError) as error:
            raise GraphError(f"{source}: is damaged, or is not a citeground graph") from error
