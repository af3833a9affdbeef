"""How often the Ukrainian grammar agrees with the Rada's own hyperlinks between statutes.

A link is usable if its anchor shows the article number. It counts as naming its act if it leads to another
act and its paragraph has the word "кодекс", "закон" or "Конституція" other than as "цього Кодексу". A link
within one act says that or nothing, and a lone paragraph cannot tell which act it is in.
"""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

import citeground
from benchmarks.data_sets import misses, read_rows
from citeground.jurisdictions.ua.known_acts import whole_act

SAVED_ON = date(2025, 9, 22)
ACT_WORD = re.compile(r"(?<!цього )(?<!цим )\b(?:кодекс|закон(?:у|ом|і)?\b|конституці)", re.IGNORECASE)


class Link(NamedTuple):
    expected: str
    found: set[str]
    names_its_act: bool
    context: str

    @property
    def has_right_article(self) -> bool:
        return any(key.endswith(self.expected[self.expected.rindex("/") :]) for key in self.found)


def usable_links(data: Path) -> Iterator[Link]:
    for row in read_rows(data / "eval/ua_rada_links.jsonl.xz"):
        citations = citeground.extract(row["text"], SAVED_ON)
        for link in row["links"]:
            if link["number_in_anchor"]:
                start, end, act = link["start"], link["end"], whole_act(link["target_nreg"])
                yield Link(
                    expected=f"ua:{act}/{link['target_article']}",
                    found={c.key for c in citations if c.key and c.start < end and start < c.end},
                    names_its_act=act != whole_act(row["nreg"]) and bool(ACT_WORD.search(row["text"])),
                    context=row["text"][max(0, start - 40) : end + 120],
                )


def measure(data: Path) -> dict[str, float]:
    counts = Counter[str]()
    for link in usable_links(data):
        is_right = link.expected in link.found
        if link.names_its_act and not is_right:
            misses.info("%s, not %s: %r", link.expected, sorted(link.found), link.context)
        counts["usable"] += 1
        counts["article"] += link.has_right_article
        counts["wrong_act"] += link.has_right_article and not is_right and all(":?" not in k for k in link.found)
        counts["named"] += link.names_its_act
        counts["named_right"] += link.names_its_act and is_right
    return {
        "links_naming_their_act": counts["named"],
        "act_and_article_right": round(counts["named_right"] / counts["named"], 4),
        "usable_links": counts["usable"],
        "article_right": round(counts["article"] / counts["usable"], 4),
        "given_to_another_act": round(counts["wrong_act"] / counts["usable"], 4),
    }
