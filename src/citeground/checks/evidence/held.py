"""All that the corpus has of one cited authority."""

from datetime import date
from functools import cached_property

from citeground.checks.evidence.case import CaseLookup, KnownCases
from citeground.checks.evidence.particulars import Particulars
from citeground.checks.evidence.prints import Prints
from citeground.checks.evidence.provision import ProvisionLookup, look_up_provision
from citeground.checks.evidence.quoted_words import Hit, hits
from citeground.checks.evidence.texts import Wording, case_wording, provision_wording, twins
from citeground.claims.alignment.matching import Quoted
from citeground.model.authority import Case, Provenance
from citeground.model.citation import RECORD, Citation, Kind
from citeground.model.protocols import Holdings

_NO_CASE, _NO_PROVISION = CaseLookup(), ProvisionLookup()


class Held:
    """The mentions of an authority share this, and no text is read until a check asks for it."""

    def __init__(self, full: Citation, as_of: date, corpus: Holdings, known: KnownCases, prints: Prints) -> None:
        self.full = full
        """What was looked up. A short form stands or falls with the full citation that it leans on."""
        is_case = full.kind is Kind.CASE
        self.cases = known.look_up(full, corpus) if is_case else _NO_CASE
        self.provisions = _NO_PROVISION if is_case else look_up_provision(full, as_of, corpus)
        self.case = self.cases.match
        self._corpus, self._as_of, self._prints = corpus, as_of, prints
        self._hits: dict[Quoted, list[Hit]] = {}

    @property
    def exists(self) -> bool:
        return bool(self.case or self.provisions.provision or self.provisions.is_whole_act)

    @property
    def is_settled(self) -> bool:
        """A reliable source has the case as cited, or the edition that was in force on the date."""
        return self.case.source.may_accuse if self.case else self.provisions.is_settled

    @cached_property
    def particulars(self) -> Particulars:
        return Particulars(self.full, self.case, self._corpus)

    @cached_property
    def records(self) -> list[Case]:
        """Each source's record of the case."""
        return twins(self.case, self.full, self._corpus) if self.case else []

    @cached_property
    def copies(self) -> list[Case]:
        """The user's files that have its words, though they do not print its address."""
        found = self.cases
        is_anothers = not self.case and (found.host or any(case.source.may_contradict for case in found.listed))
        if self.full.kind is not Kind.CASE or is_anothers or any(case.source.is_a_file for case in self.records):
            return []
        return self._prints.copies_of(self.full, self.case)

    @cached_property
    def wording(self) -> Wording:
        if not self._corpus.has_texts():
            return Wording()
        if self.full.kind is Kind.CASE:
            return case_wording([*self.records, *self.copies], self._corpus)
        provision = self.provisions.provision
        key = provision.key if provision else self.full.key or ""
        # A text is filed under the name that its owner gave the code, which the index may list under another.
        key = self.full.key if self.full.key and key != self.full.key and self._corpus.texts(self.full.key) else key
        return provision_wording(key, self._as_of, self.provisions.is_settled, self._corpus, only_files=not provision)

    @cached_property
    def files(self) -> list[Provenance]:
        """The user's files that bear on it."""
        if not self._corpus.has_texts():
            return []
        found = self.cases
        facts = [*found.listed, found.host, found.searched, *self.copies, self.provisions.provision]
        facts += self.records if self._corpus.printed_cases() else ()
        sources = [fact.source for fact in facts if fact]
        if self.full.kind is not Kind.CASE and self.full.key:
            sources += (copy.text.source for copy in self.wording.copies)
        return [source for source in dict.fromkeys(sources) if source.is_a_file]

    @property
    def is_only_in_files(self) -> bool:
        if self.case:
            return self.case.source.is_a_file and all(each.source.is_a_file for each in self.particulars.entries)
        provision = self.provisions.provision
        return bool(provision and provision.source.is_a_file) and self.full.jurisdiction != RECORD

    def hits(self, quoted: Quoted) -> list[Hit]:
        if quoted not in self._hits:
            self._hits[quoted] = hits(quoted, self.wording.copies)
        return self._hits[quoted]
