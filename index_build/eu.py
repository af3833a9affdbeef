"""EU acts and the numbers of their articles."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from citeground.jurisdictions.eu.names import NAMED_ACTS
from citeground.model.authority import Act, Completeness, Coverage, Period, Provenance, Provision
from citeground.model.facts import Fact
from citeground.model.keys import leading_number
from index_build.rows import Row, read_rows

EUR_LEX = Provenance(
    id="eur-lex",
    title="EUR-Lex (most acts as first published)",
    origin="https://eur-lex.europa.eu, through https://github.com/Ansvar-Systems",
    # The data set is undated. This is the day on which its newest act, 2025/1190, was published.
    as_of=date(2025, 6, 18),
    may_accuse=True,
)
_ACTS = "eu/acts.jsonl.xz"
INPUTS = {EUR_LEX: (_ACTS,)}

# Sector 0 is a consolidated text of the sector 3 act with the same number. Sector 4 holds UN regulations,
# which have paragraphs and no articles.
_CELEX = re.compile(r"[03](?P<act>[0-9]{4}[RL][0-9]{4})(?:-[0-9]{8})?")
_ARTICLE = re.compile(r"[0-9]+[a-z]*")

# The data set's one date is often the day of application or transposition, years after entry into force.
# An act that is not listed here has no start, and so is never said to be not yet law.
ENTRY_INTO_FORCE = {
    "32002L0058": date(2002, 7, 31),
    "32011L0061": date(2011, 7, 21),
    "32014L0053": date(2014, 6, 11),
    "32014L0065": date(2014, 7, 2),
    "32014R0600": date(2014, 7, 2),
    "32014R0910": date(2014, 9, 17),
    "32015L2366": date(2016, 1, 12),
    "32016L0680": date(2016, 5, 5),
    "32016R0679": date(2016, 5, 24),
    "32017R0745": date(2017, 5, 25),
    "32017R0746": date(2017, 5, 25),
    "32018L1972": date(2018, 12, 20),
    "32019R0881": date(2019, 6, 27),
    "32019R2088": date(2019, 12, 29),
    "32020R0852": date(2020, 7, 12),
    "32022L2464": date(2023, 1, 5),
    "32022L2555": date(2023, 1, 16),
    "32022L2557": date(2023, 1, 16),
    "32022R0868": date(2022, 6, 23),
    "32022R1925": date(2022, 11, 1),
    "32022R2065": date(2022, 11, 16),
    "32022R2554": date(2023, 1, 16),
    "32023R0956": date(2023, 5, 17),
    "32023R0988": date(2023, 6, 12),
    "32023R1114": date(2023, 6, 29),
    "32023R1115": date(2023, 6, 29),
    "32023R1230": date(2023, 7, 19),
    "32023R2854": date(2024, 1, 11),
    "32024L1760": date(2024, 7, 25),
    "32024L2853": date(2024, 12, 8),
    "32024R1689": date(2024, 8, 1),
    "32024R2847": date(2024, 12, 10),
    "32025R0038": date(2025, 2, 4),
}

# Its text is mostly articles 19a to 48i of another directive, which writers cite as its own.
_AMENDING_ACTS = {"32022L2464"}


def facts(data: Path) -> Iterator[Fact]:
    for row in read_rows(data / _ACTS):
        if celex := _CELEX.fullmatch(row["celex"]):
            yield from _act(f"3{celex['act']}", row)


def _act(celex: str, row: Row) -> Iterator[Fact]:
    key = f"eu:{celex}"
    title = NAMED_ACTS[celex].names[0] if celex in NAMED_ACTS else row["name"].partition(" - ")[0]
    yield Act(key=key, title=title, source=EUR_LEX, period=Period(start=ENTRY_INTO_FORCE.get(celex)))
    # A row with no words is a stray line of a correlation table.
    numbers = [
        article["number"]
        for article in row["articles"]
        if _ARTICLE.fullmatch(article["number"]) and any(map(str.isalpha, article["text"]))
    ]
    for number in dict.fromkeys(numbers):
        yield Provision(key=f"{key}/{number}", source=EUR_LEX)
    # An amendment inserts "5a" and leaves the last article last, so the ceiling holds for every later text.
    # Below it, an absent number may have been inserted, or deleted from a consolidated text.
    yield Coverage(
        collection=key,
        completeness=Completeness.PARTIAL if celex in _AMENDING_ACTS else Completeness.COMPLETE,
        source=EUR_LEX,
        ceiling=max(leading_number(number) or 0 for number in numbers),
        lists_former=False,
    )
