"""Whether a Ukrainian law is in force: what later laws repealed, and what they were still amending."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from citeground.jurisdictions.ua.known_acts import KNOWN_ACTS
from citeground.jurisdictions.ua.law_numbers import official_number
from citeground.jurisdictions.ua.law_titles import Words, title_key
from citeground.model.authority import ACT_STATUS, Act, Provenance

REPEALS = Provenance(
    id=ACT_STATUS,
    title="Verkhovna Rada, final provisions of later acts",
    origin="https://zakon.rada.gov.ua, via Ansvar-Systems, skivol and Revagee on github.com",
    as_of=date(2026, 2, 1),
    may_accuse=True,
)
AMENDMENTS = replace(REPEALS, title="Verkhovna Rada, the latest known amendment of the act")
RECALLED = replace(
    REPEALS,
    title="citeground's model-written table of repealed Ukrainian laws",
    origin="index_build/data/ua_repeals.toml",
)
LINKED = replace(
    REPEALS, title="citeground's model-written table, and links in the Rada's codes", as_of=date(2025, 9, 22)
)
TABLE = Path(__file__).with_name("data") / "ua_repeals.toml"

# A repeal waits for the repealing law to take effect, which can be years after its adoption.
_LONGEST_DELAY = timedelta(days=3 * 365)
# An older amendment says too little of today.
_RECENT = date(2022, 1, 1)
# "2. Визнати такими, що втратили чинність: …", up to the next numbered point
_REPEALING = re.compile(
    r"(?:(?:Визнати|Вважати) так\w+,? що втра\w+|чинності цим \w+ втрача\w+|визнати так\w+,? що втратил\w) чинність"
    r"(?P<list>.*?)(?=[.}] [0-9]{1,2}(?: ?-[0-9])?\. [А-ЯІУ{]|\Z)"
)
# In the nominative: "статтю 4 Закону …" and "Постанову … про введення в дію Закону …" repeal something else.
_REPEALED = re.compile(
    r'\bЗакон (?:України|Української РСР) (?:від [^"]{8,40})?"(?P<title>Про [^"]+)"(?: \( (?P<number>\S+) \))?'
    r"(?P<rest>(?:\([^()]*\)|[^;(])*)"
)
_AMENDED = re.compile(r'[Зз]акон(?:у|ів) України ["«](Про [^"«»]+)')


def with_status(
    acts: Mapping[str, Act], texts: Iterable[tuple[str, str]], linked: Container[str] = ()
) -> dict[str, Act]:
    """`acts` are by their Rada numbers, and `texts` are pieces of them, each with its act's number.

    `linked` are those that the latest codes link to, which they also do to some that have been repealed.
    """
    titles: dict[Words, list[tuple[date, str]]] = defaultdict(list)
    for number, act in acts.items():
        if adopted := _adopted(number, act):
            titles[title_key(act.title)].append((adopted, number))
    table = tomllib.loads(TABLE.read_text(encoding="utf-8"))
    amended = dict(sorted(_amended_by_title(acts, titles), key=lambda pair: pair[1]))
    repealed: dict[str, Act] = {}
    for by, text in texts:
        repealed = dict(_repealed_in(" ".join(text.split()), by, acts, titles)) | repealed
    found = {
        number: replace(acts[number], source=replace(AMENDMENTS, as_of=min(day, AMENDMENTS.as_of)))
        for number, day in amended.items()
        if day >= _RECENT and number not in table["unsettled"] and not acts[number].source.may_accuse
    }
    for number in table["in_force"]:
        if number in linked and not acts[number].source.may_accuse:
            found.setdefault(number, replace(acts[number], source=LINKED))
    found |= repealed
    for number, (end, by) in table["repealed"].items():
        period = replace(acts[number].period, end=end, ended_by=f"repealed by Law {official_number(by)}")
        found[number] = replace(acts[number], period=period, source=RECALLED)
    return dict(acts) | {number: act for number, act in found.items() if number not in KNOWN_ACTS}


def _adopted(number: str, act: Act) -> date | None:
    return KNOWN_ACTS[number].adopted if number in KNOWN_ACTS else act.period.start


def _bearer(title: str, day: date, titles: Mapping[Words, list[tuple[date, str]]]) -> str | None:
    """The last law to have been given that title before the day."""
    earlier = [law for law in titles.get(title_key(title), ()) if law[0] < day]
    # Amending laws share titles without replacing one another.
    return max(earlier)[1] if len(earlier) == 1 or (earlier and not title.startswith("Про внесення")) else None


def _amended_by_title(
    acts: Mapping[str, Act], titles: Mapping[Words, list[tuple[date, str]]]
) -> Iterator[tuple[str, date]]:
    for act in acts.values():
        if act.title.startswith("Про внесення змін") and (day := act.period.start):
            numbers = (_bearer(title, day, titles) for title in _AMENDED.findall(act.title)[:1])
            yield from ((number, day) for number in numbers if number)


def _repealed_in(
    words: str, by: str, acts: Mapping[str, Act], titles: Mapping[Words, list[tuple[date, str]]]
) -> Iterator[tuple[str, Act]]:
    """The day of a repeal is left open, and the source's date is the latest that it is likely to have been."""
    if not (adopted := _adopted(by, acts[by])):
        return
    source = replace(REPEALS, as_of=min(adopted + _LONGEST_DELAY, REPEALS.as_of))
    for clause in _REPEALING.finditer(words):
        for law in _REPEALED.finditer(clause["list"]):
            number = law["number"].lower() if law["number"] else _bearer(law["title"], adopted, titles)
            if number and number in acts and number != by:
                how = "repealed, with exceptions," if "крім" in law["rest"] else "repealed"
                period = replace(acts[number].period, ended_by=f"{how} by Law {official_number(by)} of {adopted}")
                yield number, replace(acts[number], period=period, source=source)
