"""For each full citation of a case, the others in the document that give its address or its name in another way."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from citeground.model.citation import Citation, Form, Kind
from citeground.model.keys import is_open

if TYPE_CHECKING:
    from citeground.checks.context import Mention

# Each citation is set beside only so many others, which keeps the time linear.
_MOST_RIVALS = 8
# A page of orders has many cases, and one lawsuit many decisions, which a writer numbers: "Acme II".
_ONE_OF_MANY = re.compile(r"\b(?:[Tt]able|tbl|[Mm]em|I{1,3}|IV)\b")


class Rivals:
    def __init__(self, mentions: Sequence["Mention"]) -> None:
        self._groups: dict[object, list[Mention]] = defaultdict(list)
        self._names: dict[Citation, object] = {}
        for mention in mentions:
            full = mention.held.full
            if full is not mention.citation or full.kind is not Kind.CASE or full.form is not Form.FULL:
                continue
            links = mention.examination.links.get(mention.index, ())
            is_history = any(link.is_history and link.later == mention.index for link in links)
            if not full.key or is_open(full.key) or is_history or _ONE_OF_MANY.search(" ".join(full.parentheticals)):
                continue
            is_named = full.name and not full.name_is_inferred and full.year
            words = tuple(mention.country.names.search_words(full.name or "")) if is_named else ()
            self._names[full] = name = (words or full.name, full.year) if is_named else None
            for group in (self._groups[each] for each in (full.key, name) if each):
                if len(group) < _MOST_RIVALS and all(other.held is not mention.held for other in group):
                    group.append(mention)

    def at_address(self, full: Citation) -> Sequence["Mention"]:
        return self._groups.get(full.key, ()) if full in self._names else ()

    def of_name(self, full: Citation) -> Sequence["Mention"]:
        """Those of the same parties and year."""
        return self._groups.get(self._names.get(full), ())
