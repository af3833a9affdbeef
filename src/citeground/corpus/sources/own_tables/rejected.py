"""Keep what an earlier import of a table said, where the row that would replace it is rejected.

Otherwise a slip in one cell would take a case's treatment away, and the case would pass for good law.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from citeground.corpus.sources.own_tables.citing import cited_by
from citeground.documents.tables.row import BadRow, Row
from citeground.model.authority import Case, Provision, Text, TextKind
from citeground.model.facts import Fact
from citeground.model.history import Treatment
from citeground.model.keys import split_key


class RejectedRows:
    """It is told of each row of the new table, and then chooses among the facts of the old one."""

    def __init__(self, as_of: date) -> None:
        self.count = 0
        self._as_of = as_of
        self._addresses: set[tuple[str, str]] = set()
        self._ids: set[str] = set()
        self._may_be_any = False
        """A row does not show which authority it is about."""
        self._restated: set[str] = set()
        self._with_text: set[str] = set()
        self._editions: set[tuple[str, date | None]] = set()

    def add(self, row: Row) -> None:
        self.count += 1
        with suppress(BadRow):
            cited, own_id = cited_by(row, self._as_of), row.value("id")
            self._addresses.update(map(split_key, cited.keys))
            self._ids.update(filter(None, [own_id]))
            if (cited.keys or own_id) and not cited.unread:
                return
        self._may_be_any = True

    def note_accepted(self, facts: Iterable[Fact]) -> None:
        """The facts of one row, in which a case follows its texts."""
        has_text = False
        for fact in facts:
            if isinstance(fact, Text):
                has_text = True
                self._restated.add(fact.of)
                self._editions.update([(fact.of, fact.period.start)] if fact.kind is TextKind.PROVISION else [])
            elif isinstance(fact, Case):
                self._restated.update(filter(None, (fact.record, *fact.keys)))
                self._with_text.update(fact.keys if has_text else ())

    def kept_of(self, held: Iterable[Fact]) -> Iterator[Fact]:
        """`held` has the cases first."""
        is_kept: dict[str | None, bool] = {}
        for fact in held:
            match fact:
                case Case():
                    if self._is_named(fact.record or "", *fact.keys):
                        self._addresses.update(map(split_key, fact.keys))
                        is_wanted = self._with_text.isdisjoint(fact.keys)
                    else:
                        is_wanted = self._may_be_any and self._restated.isdisjoint(fact.keys)
                    is_wanted = is_kept[fact.record] = is_wanted and fact.record not in self._restated
                case Text(kind=TextKind.PROVISION):
                    is_wanted = self._may_be(fact.of) and (fact.of, fact.period.start) not in self._editions
                case Text():
                    is_wanted = is_kept.get(fact.of, self._may_be(fact.of) and fact.of not in self._restated)
                case Treatment() | Provision():
                    is_wanted = self._may_be(fact.key)
                case _:
                    is_wanted = False
            if is_wanted:
                yield fact

    def _is_named(self, *keys: str) -> bool:
        """A record, such as "own:5f1c/our-id", counts as a key."""
        own_ids = (key.partition("/")[2] for key in keys if key.startswith("own:"))
        return not (self._addresses.isdisjoint(map(split_key, keys)) and self._ids.isdisjoint(own_ids))

    def _may_be(self, key: str) -> bool:
        return self._may_be_any or self._is_named(key)
