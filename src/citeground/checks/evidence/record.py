"""The papers of the record that a document cites."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from citeground.checks.examination import Examination
from citeground.claims.alignment.locating import Letters
from citeground.claims.alignment.matching import Quoted
from citeground.model.authority import Provision
from citeground.model.citation import RECORD, Citation, Form
from citeground.model.facts import Fact
from citeground.model.keys import address

if TYPE_CHECKING:
    from citeground.corpus.supplied.papers import Paper

_JOINED, _MOST_TOGETHER = re.compile(r"[\s,(&]*"), 4
_SIDES = "Pl. ", "Def. "
_SWORN = re.compile(r"(?i:decl|aff(?:idavit)?(?![a-z]))")


class Record:
    def __init__(self, papers: Sequence["Paper"] = ()) -> None:
        self.papers = [paper for paper in papers if paper.body]
        self.quoted: set[str] = set()
        """The papers in which words were found that no citation led to."""

    def cited_as(self, citation: Citation) -> list["Paper"]:
        """Several, where the name does not tell them apart."""
        witness, is_attached, name = address(citation.key or "").rpartition(" Decl., ")
        found = [paper for paper in self.papers if name in paper.names]
        if not found and name.startswith(_SIDES):
            of_no_side = (paper for paper in self.papers if not any(each.startswith(_SIDES) for each in paper.names))
            return [paper for paper in of_no_side if name.partition(" ")[2] in paper.names]
        if not is_attached:
            return found
        own = [paper for paper in found if witness.lower() in paper.source.lower()]
        return own or [paper for paper in found if not _SWORN.search(paper.provenance.title)]

    def has(self, quoted: Quoted) -> bool:
        holder = next((paper for paper, letters in self._letters if quoted.is_in(letters)), None)
        self.quoted.update([holder.source] if holder else ())
        return bool(holder)

    @cached_property
    def _letters(self) -> list[tuple["Paper", Letters]]:
        return [(paper, Letters(paper.body)) for paper in self.papers]

    def read_into(self, examination: Examination) -> Examination:
        """A paper that was not given is listed only where something is quoted from it, or an Id. leans on it."""
        from citeground.jurisdictions.record import with_the_record

        document, as_of = examination.document, examination.as_of
        every = Examination(document, as_of, with_the_record(document, examination.citations))
        citations = every.citations
        held = {index for index, each in enumerate(citations) if each.jurisdiction != RECORD or self.cited_as(each)}
        wanted = {each.sources[0] for each in every.quotations if each.is_sure}
        # "Compl. ¶ 4, ECF No. 1" is one paper under two names.
        doubled = {
            index
            for cluster in every.prose.clusters
            for pair in zip(cluster.members, cluster.members[1:], strict=False)
            for index, other in (pair, pair[::-1])
            if other in held and citations[other].jurisdiction == RECORD and _are_one(every, *pair)
        }
        kept = [
            each
            for index, each in enumerate(citations)
            if index in held or each.form is Form.SHORT or (index in wanted and index not in doubled)
        ]
        return every if len(kept) == len(citations) else Examination(document, as_of, kept)

    def facts(self, citations: Sequence[Citation]) -> Iterator[Fact]:
        for key, citation in {each.key: each for each in citations if each.jurisdiction == RECORD}.items():
            for paper in self.cited_as(citation):
                yield from (Provision(key=key or "", source=paper.provenance), paper.text(key or ""))


def cited_together(examination: Examination, index: int) -> Iterator[int]:
    """That citation of the record, and those that a comma or a bracket joins to it: "Merlin Decl. ¶ 4, Ex. B"."""
    yield index
    for first, second in pairwise(examination.citations[index : index + _MOST_TOGETHER]):
        if second.jurisdiction != RECORD or not _JOINED.fullmatch(examination.text, first.end, second.start):
            return
        index += 1
        yield index


def _are_one(examination: Examination, first: int, second: int) -> bool:
    return ";" not in examination.text[examination.citations[first].end : examination.citations[second].start]


NO_RECORD = Record()
