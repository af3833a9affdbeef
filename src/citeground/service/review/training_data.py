"""What the memos that opt in can teach: preference pairs, and rows for `eval`."""

import re
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Postfix, Prefix
from sqlalchemy import Connection, select

from citeground.service.database.tables.review import memos
from citeground.service.review.access import version_of
from citeground.service.review.corrections import corrected, corrections_in, lasting_corrections
from citeground.service.review.records import Memo

_AROUND = 300
_WITHOUT_A_QUESTION = "Write a passage of a legal memorandum, with accurate citations."


def opted_in(connection: Connection) -> list[Memo]:
    rows = connection.execute(select(memos).where(memos.c.opts_in).order_by(memos.c.created, memos.c.id))
    return [Memo(**row._asdict()) for row in rows]


def response_of(connection: Connection, memo: Memo) -> dict[str, str] | None:
    """The question, with the answer as the model first wrote it."""
    first = version_of(connection, memo, 1)
    if not (memo.question and first.text and first.summary):
        return None
    row = {"id": memo.id, "system": memo.model or "not named", "query": memo.question, "response": first.text}
    return row | {"date": first.summary["as_of"]}


def pairs_of(connection: Connection, memo: Memo) -> Iterator[dict[str, str]]:
    """One for each correction that was applied and still stands. Its two texts differ in that correction alone."""
    for number, lasting in groupby(lasting_corrections(connection, memo), key=lambda each: each.version):
        version, following = (version_of(connection, memo, each) for each in (number, number + 1))
        corrections = corrections_in(connection, version)
        for item in (each.item for each in lasting):
            chosen, rejected = _both_ways(
                following.text or "", corrected(version.text or "", [e for e in corrections if e != item])
            )
            pair = {"prompt": memo.question or _WITHOUT_A_QUESTION, "chosen": chosen, "rejected": rejected}
            yield pair | {"strategy": "attorney_correction", "id": memo.id, "date": (version.summary or {})["as_of"]}


def _both_ways(chosen: str, rejected: str) -> tuple[str, str]:
    """The stretch of each about their difference, within its paragraph and in whole words."""
    first = Prefix.similarity(chosen, rejected)
    same = Postfix.similarity(chosen[first:], rejected[first:])
    before, after = chosen[:first], chosen[len(chosen) - same :]
    before = re.split(r"\n\s*\n", re.sub(r"^\S*\s+", "", before[-_AROUND:]) if len(before) > _AROUND else before)[-1]
    after = re.split(r"\n\s*\n", re.sub(r"\s+\S*$", "", after[:_AROUND]) if len(after) > _AROUND else after)[0]
    chosen, rejected = (f"{before}{each[first : len(each) - same]}{after}" for each in (chosen, rejected))
    return " ".join(chosen.split()), " ".join(rejected.split())
