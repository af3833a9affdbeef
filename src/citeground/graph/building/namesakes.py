"""Keep apart the decisions that only share an id and a day, as when two tables each number their rows from 1.

A worker gives them one number, since it sees one row at a time. Here each decision gets its own, in `fresh` and in
its shard, and each copy gets its original's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain, groupby

from rapidfuzz.distance import Indel

from citeground.graph.building.extraction import UNTAGGED, number_of
from citeground.graph.building.likeness import LEAST_LIKENESS, Wording
from citeground.graph.building.shard_files import renumber
from citeground.graph.database import Database

# These name one decision wherever they come from: a register's number, a hash or a UUID, and a record of the corpus.
_IS_UNIQUE = "[1-9][0-9]{6,}|[0-9a-fA-F]{8}[-0-9a-fA-F]{8,}[0-9a-fA-F]{8}|own:.*"
_NAMESAKES = f"""
    CREATE TABLE namesakes AS
    WITH
    doubtful AS (
        SELECT * FROM fresh
        WHERE tag != {UNTAGGED} AND day IS NOT NULL AND len(keys) = 0 AND NOT regexp_full_match(id, '{_IS_UNIQUE}')
    ),
    every AS (
        SELECT tag, day, decision, digest, file, shard, position, turn FROM doubtful
        UNION ALL
        SELECT tag, day, decision, digest, file_of(source), shard, NULL, -1
        FROM held SEMI JOIN doubtful USING (tag, day)
    )
    SELECT * FROM every WINDOW alike AS (PARTITION BY tag, day)
    QUALIFY min(digest) OVER alike != max(digest) OVER alike OR min(decision) OVER alike != max(decision) OVER alike
"""
_COPIES = """
    SELECT tag, day, decision, digest, file, shard, position, text, authorities, coalesce(erased_from, [])
    FROM namesakes
    JOIN (
        SELECT shard, decision, digest, text, [cite.authority FOR cite IN cites] AS authorities
        FROM of_namesakes SEMI JOIN namesakes USING (shard, decision, digest)
    ) USING (shard, decision, digest)
    LEFT JOIN (SELECT digest, list(decision ORDER BY decision) AS erased_from FROM outdated GROUP BY 1) USING (digest)
    ORDER BY tag, day, turn, decision
"""
_RENUMBER = """
    UPDATE fresh SET decision = new.number
    FROM (SELECT unnest(?::VARCHAR[]) AS shard, unnest(?::INTEGER[]) AS position, unnest(?::BIGINT[]) AS number) new
    WHERE fresh.shard = new.shard AND fresh.position = new.position
"""
_ROWS_AT_ONCE = 64
_WORDS_OF_A_NOTICE, _TIMES_A_NOTICE = 40, 3


@dataclass(frozen=True)
class _Copy:
    tag: int
    day: date
    number: int
    digest: int
    file: str
    shard: str
    position: int | None
    """None for one that the graph holds."""
    text: str | None
    authorities: list[str]
    erased_from: list[int]
    """The decisions that once had this text."""

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text or "")

    def likeness(self, earlier: "_Copy") -> float:
        is_saved_over = earlier.position is None and self.file == earlier.file
        if self.text is None or earlier.text is None:
            # Form orders cite the same articles, so these alone cannot tell that another file's row is a copy.
            return Indel.normalized_similarity(self.authorities, earlier.authorities) if is_saved_over else 0
        if is_saved_over and self._is_a_notice_for(earlier):
            return max(self.wording.likeness(earlier.wording), LEAST_LIKENESS)
        return self.wording.likeness(earlier.wording)

    def _is_a_notice_for(self, earlier: "_Copy") -> bool:
        """A few words, such as that it is sealed, stand where a decision was."""
        is_brief = len(self.wording.words) <= min(_WORDS_OF_A_NOTICE, len(earlier.wording.words) / _TIMES_A_NOTICE)
        return is_brief and not self.wording.is_of_another_case(earlier.wording)


def tell_namesakes_apart(database: Database) -> None:
    """It gives the same numbers if it is run again on the shards that it has changed."""
    database.rows(_NAMESAKES)
    if not (shards := database.rows("SELECT DISTINCT shard FROM namesakes")):
        return
    database.attach("of_namesakes", [database.folder.table("shards", shard) for (shard,) in shards])
    changes = defaultdict[str, dict[int, int]](dict)
    with database.cursor() as cursor:
        cursor.execute(_COPIES)
        copies = (_Copy(*row) for row in chain.from_iterable(iter(lambda: cursor.fetchmany(_ROWS_AT_ONCE), [])))
        for _, alike in groupby(copies, lambda copy: (copy.tag, copy.day)):
            for copy, number in _numbered(alike):
                if copy.position is not None and number != copy.number:
                    changes[copy.shard][copy.position] = number
    for shard, numbers in changes.items():
        renumber(database.folder.table("shards", shard), numbers)
    if rows := [(shard, *change) for shard, numbers in changes.items() for change in numbers.items()]:
        database.rows(_RENUMBER, *map(list, zip(*rows, strict=True)))


def _numbered(copies: Iterable[_Copy]) -> Iterator[tuple[_Copy, int]]:
    """Of one id and day, with those that the graph holds first."""
    decisions: dict[int, _Copy] = {}
    by_digest: dict[int, int] = {}
    for copy in copies:
        if copy.position is None or not decisions:
            number = copy.number
        else:
            number = by_digest.get(copy.digest) or _number_among(decisions, copy)
        decisions.setdefault(number, copy)
        by_digest[copy.digest] = number
        yield copy, number


def _number_among(decisions: dict[int, _Copy], copy: _Copy) -> int:
    likeness, number = max((copy.likeness(other), number) for number, other in decisions.items())
    if likeness >= LEAST_LIKENESS:
        return number
    erased_from = (number for number in copy.erased_from if number in decisions)
    return next(erased_from, number_of(f"{copy.tag} {copy.day} {copy.digest}".encode()))
