"""Look for each quotation in the authorities that it may come from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citeground.checks.evidence.texts import Copy
from citeground.claims.alignment.aligning import Alignment
from citeground.claims.alignment.matching import Quoted
from citeground.model.authority import TextKind

# Below this share of its words, a passage is another passage and not an altered one.
_SHARE_OF_A_MATCH = 0.6
_FEWEST_WORDS_OF_A_MATCH = 3
NEAR_COPY = 0.8
FEWEST_WORDS_TO_MISS = 5
"""A shorter phrase that is nowhere in the source may be a term of art, or the writer's own coinage."""
_BY_AUTHORITY = (
    *(TextKind.PROVISION, TextKind.MAJORITY, TextKind.PLURALITY, TextKind.OPINION),
    *(TextKind.CONCURRENCE, TextKind.CONCURRENCE_IN_PART, TextKind.DISSENT, TextKind.HEAD_MATTER),
)


@dataclass(frozen=True, slots=True)
class Hit:
    copy: Copy
    alignment: Alignment

    @property
    def kind(self) -> TextKind:
        return self.copy.section_at(self.alignment.start).kind

    @property
    def closeness(self) -> tuple[bool, int, int]:
        differences = len(self.alignment.differences)
        return not differences, self.alignment.agreeing if differences else 0, -differences

    def is_a_copy_of(self, quoted: Quoted) -> bool:
        """Whether it is surely the passage meant, even where the document does not say whose words they are."""
        enough = max(NEAR_COPY * quoted.length, FEWEST_WORDS_TO_MISS)
        return not self.alignment.differences or self.alignment.agreeing >= enough


def hits(quoted: Quoted, copies: Sequence[Copy]) -> list[Hit]:
    """Every place that has it faithfully, or else the nearest; the court's own words first."""
    if not copies:
        return []
    found = list(_search(quoted, copies, is_thorough=False))
    if all(hit.alignment.differences for hit in found):
        found += _search(quoted, copies, is_thorough=True)
    if not (faithful := [hit for hit in found if not hit.alignment.differences]):
        enough = max(_FEWEST_WORDS_OF_A_MATCH, _SHARE_OF_A_MATCH * quoted.length)
        best = max((hit.closeness for hit in found if hit.alignment.agreeing >= enough), default=None)
        faithful = [hit for hit in found if hit.closeness == best]
    return sorted(faithful, key=lambda hit: _BY_AUTHORITY.index(hit.kind))


def _search(quoted: Quoted, copies: Sequence[Copy], is_thorough: bool) -> Iterable[Hit]:
    for copy in copies:
        for alignment in quoted.matches(copy.letters, is_thorough=is_thorough):
            yield Hit(copy, alignment)
