"""For each full citation of a case, the others in the document that give its address or its name in another way."""

import re
from collections import defaultdict
from collections.abc import Iterable

from citeground.checks.examination import Examination
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import is_open

# Each citation is set beside only so many others, which keeps the time linear.
_MOST_RIVALS = 8
# A page of orders has many cases, and one lawsuit many decisions, which a writer numbers: "Acme II".
_ONE_OF_MANY = re.compile(r"\b(?:[Tt]able|tbl|[Mm]em|I{1,3}|IV)\b")


class Rivals:
    """Each rival is given by its place in the document."""

    def __init__(self, examination: Examination) -> None:
        self._groups: dict[object, dict[object, int]] = defaultdict(dict)
        self._names: dict[Citation, object] = {}
        for index, full in enumerate(examination.citations):
            if full.kind is not Kind.CASE or full.form is not Form.FULL or not full.key or is_open(full.key):
                continue
            is_history = any(link.is_history and link.later == index for link in examination.links.get(index, ()))
            if is_history or _ONE_OF_MANY.search(" ".join(full.parentheticals)):
                continue
            self._names[full] = name = _parties(full)
            for group in (self._groups[each] for each in (full.key, name, *_words_of(full)) if each):
                if len(group) < _MOST_RIVALS:
                    group.setdefault((full.key, full.name, full.year, full.court), index)

    def at_address(self, full: Citation) -> Iterable[int]:
        return self._groups[full.key].values() if full in self._names else ()

    def of_name(self, full: Citation) -> Iterable[int]:
        return self._groups[self._names.get(full)].values()

    def of_party(self, short: Citation) -> Iterable[int]:
        return (index for word in _words_of(short)[:1] for index in self._groups[word].values())


def _words_of(citation: Citation) -> list[str]:
    return jurisdiction(citation.jurisdiction).names.search_words(citation.name or "")


def _parties(full: Citation) -> object:
    return (tuple(_words_of(full)) or full.name) if full.name and not full.name_is_inferred and full.year else None
