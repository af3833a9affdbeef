"""Verdicts with `--online`, against the publishers' real files and recorded answers, served on loopback."""

import json
import os
import random
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import citeground
from benchmarks.data_sets import Row, misses, read_rows
from citeground.corpus.sources.outages import Clock
from citeground.settings import PUBLISHERS, TOKEN_VARIABLE
from tests.publishers import TOKEN, Cap, CourtListener
from tests.servers import Server, Waits

_FAKES = 500
_SYLLABLES = "bar ken mor vel dun ash tor lin gar sel pem wick hal brook stan ford rin quil ott mer".split()  # noqa: SIM905


def alaska_citations(data: Path, seed: int = 0) -> tuple[list[str], list[str]]:
    """Every case of the volume as a lawyer would cite it, and fakes: another name, an interior page, another year."""
    with zipfile.ZipFile(data / "native/cap/alaska-1.zip") as archive:
        cases = json.loads(archive.read("metadata/CasesMetadata.json"))
    draw = random.Random(seed)

    def cite(case: Row, name: str = "", page: int = 0, years_off: int = 0) -> str:
        year = int(case["decision_date"][:4]) + years_off
        return f"{name or case['name_abbreviation']}, 1 Alaska {page or case['first_page']} ({year})"

    def invented() -> str:
        return " v. ".join("".join(draw.sample(_SYLLABLES, 2)).title() for _ in range(2))

    def interior() -> str:
        case = draw.choice([case for case in cases if int(case["last_page"]) - int(case["first_page"]) > 1])
        page = draw.randrange(int(case["first_page"]) + 1, int(case["last_page"]))
        return cite(case, draw.choice([invented(), ""]), page)

    kinds = [
        lambda: cite(draw.choice(cases), invented()),
        interior,
        lambda: cite(draw.choice(cases), years_off=draw.choice((-1, 1)) * draw.randint(2, 15)),
    ]
    return [cite(case) for case in cases], [kinds[index % len(kinds)]() for index in range(_FAKES)]


def whole_volume(data: Path) -> dict[str, object]:
    real, fakes = alaska_citations(data)
    with _online(Cap().add_alaska(data), None) as checker:
        return {"real": count(checker, real, "verified"), "fakes": count(checker, fakes, "wrong", "suspect")}


def recorded(data: Path) -> dict[str, object]:
    """No volume is served, so all rests on CourtListener's answers."""
    server, rows = CourtListener.recorded(data), read_rows(data / "eval/existence/real.jsonl")
    first = {row["citation"]: citeground.extract(row["citation"])[0] for row in rows}
    keys = {text: {key[3:] for key in (cited.key or "", *cited.parallel)} for text, cited in first.items()}
    hits = [row["citation"] for row in rows if not keys[row["citation"]].isdisjoint(server.clusters)]
    others = random.Random(0).sample(hits, len(hits))
    misnamed = [
        f"{first[other].name}, {text[first[text].start :]}"
        for other, text in zip(others, others[1:] + others[:1], strict=True)
    ]
    with _online(Cap(), server) as checker:
        hard = [checker.check(row["citation"]).citations[0] for row in rows if row["hard"]]
        found = [c for c in hard if any(f.rule == "number-unconfirmed" for f in c.findings)]
        return {
            "all": count(checker, (row["citation"] for row in rows), "verified", "unchecked"),
            "with_a_hit": count(checker, hits, "verified"),
            # Few of the recorded answers name a court.
            "found_by_name": sum(checker.check(text).citations[0].checks["identity"] == "passed" for text in hits),
            "given_anothers_name": count(checker, misnamed, "wrong", "suspect"),
            "hard": {"number-unconfirmed": len(found), **Counter(c.verdict.value for c in hard if c not in found)},
        }


def count(checker: citeground.Checker, texts: Iterable[str], *expected: str) -> dict[str, int]:
    counted: Counter[str] = Counter()
    for text in texts:
        cited = next(iter(checker.check(text).citations), None)
        counted[verdict := cited.verdict.value if cited else "missed"] += 1
        if verdict not in expected:
            misses.info("%s: %s: %s", verdict, text, cited and [finding.message for finding in cited.findings])
    return dict(counted)


@contextmanager
def _online(cap: Callable[..., object], courtlistener: Callable[..., object] | None) -> Iterator[citeground.Checker]:
    volumes, api, waits = Server(cap), Server(courtlistener), Waits()
    settings = {
        # A publisher that is not served is at an address that cannot be spoken to.
        **{f"CITEGROUND_{publisher}_URL": "http://" for publisher in PUBLISHERS},
        "CITEGROUND_CAP_URL": volumes.url,
        "CITEGROUND_COURTLISTENER_URL": api.url if courtlistener else "http://",
        TOKEN_VARIABLE: TOKEN if courtlistener else "",
    }
    with (
        tempfile.TemporaryDirectory() as corpus,
        mock.patch.dict(os.environ, settings),
        mock.patch.multiple(Clock, now=waits.now, sleep=waits.append),
    ):
        yield citeground.Checker(corpus=corpus, online=True)
    volumes.close()
    api.close()
