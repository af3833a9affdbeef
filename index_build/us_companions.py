"""The part of the index that holds the cases which the Supreme Court decided together with another."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from citeground.corpus.layers import BUILTIN_FOLDER
from citeground.corpus.store.reader import Store
from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import decided_together, with_same_spelt_out
from citeground.model.authority import Case
from index_build.rows import Row, read_rows
from index_build.us_sources import COMPANIONS, SUPREME_COURT
from index_build.us_supreme_court import readable

INPUTS = {COMPANIONS: ("us/opinions/scotus_1922_1944.jsonl.xz", "us/opinions/scotus_treated.jsonl.xz")}

# The lines between an opinion's own citations and its docket number.
_HEAD = re.compile(r"\A(?:\d+ [A-Z].{,30}\n)+(?P<captions>(?:.{1,250}\n){3,200}?)Nos?\. ?\d")
_MARK = re.compile(r"\[(?:\*+|†|\d)\]|\{\{\*\d+\}\}")
_CAPTION = re.compile(r"(?!October Term)[A-Z](?!.*\d U\. ?S\. \d).{,200}")
_LAST_STOP = re.compile(r"(?<=[A-Za-z]{5})\.$|,$")
# A full stop after a short word may be an abbreviation's.
_FULL_STOP = re.compile(r"(?:(?<=[A-Za-z]{5}\.)|(?<=(?i: et al)\.)|(?<=(?i: same)\.)) (?!v\. )")


def facts(data: Path) -> Iterator[Case]:
    """Each has the addresses, date and second name of its lead case in `us_cases`, which must be built first."""
    index = Store(BUILTIN_FOLDER / "us_cases.sqlite", is_frozen=True)
    known: dict[str, list[str]] = {}
    for row in (row for name in INPUTS[COMPANIONS] for row in read_rows(data / name)):
        listed = [case for cite in row["citations"] if " U.S. " in cite for case in index.cases(f"us:{cite}")]
        listed = [case for case in listed if case.source == SUPREME_COURT]
        printed = [_LAST_STOP.sub("", readable(name)) for name in _captions(row)]
        # An opinion can be filed under another's citation.
        lead = next((case for case in listed if printed and NAMES.likeness(printed[0], case) is Likeness.SAME), None)
        if not lead:
            continue
        names = known.setdefault(lead.keys[0], [name for case in listed for name in case.names])
        for name in filter(_CAPTION.fullmatch, printed[1:]):
            if all(NAMES.compare(name, other) is not Likeness.SAME for other in names):
                names.append(name)
                yield replace(lead, names=(name, lead.name), source=COMPANIONS)


def _captions(row: Row) -> list[str]:
    """The lead case's comes first."""
    text = "\n".join(opinion["text"] for opinion in row["opinions"])
    head = _HEAD.match(text)
    written = _MARK.sub("", head["captions"] if head else row.get("name_full") or row["name"] or "")
    lines = re.split(r"[;\n]", re.sub(r"\sv\.\s", " v. ", written))
    captions = list(with_same_spelt_out("", (caption.strip() for line in lines for caption in _one_by_one(line))))
    captions = captions or [_MARK.sub("", row["name"] or "")]
    return captions + decided_together(captions[0], _MARK.sub("", text))


def _one_by_one(line: str) -> list[str]:
    """Captions that run on are left out, unless it is plain where each ends."""
    if line.count(" v. ") == 1:
        return [line]
    pieces = _FULL_STOP.split(line)
    return pieces if all(piece.count(" v. ") == 1 for piece in pieces) else []
